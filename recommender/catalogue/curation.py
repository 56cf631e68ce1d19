"""What an admin does to films and tags by hand."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache, partial

import orjson
from django.db import transaction
from django.db.models import TextField
from django.db.models.functions import Cast

from recommender.catalogue import actions
from recommender.catalogue.importing.fields import IDS
from recommender.catalogue.importing.lists import distinct
from recommender.catalogue.importing.merging import CREDIT, is_blank
from recommender.catalogue.models import Film, TagRule
from recommender.catalogue.reading import chunks
from recommender.catalogue.signals import films_merging
from recommender.engine.names import tag_key
from recommender.engine.refusal import Refusal
from recommender.operations import changes

FEW = 50
"""Up to this many changed films get their vectors before the page answers. A worker's sweep finds any more."""

LABELS = ("genres", "tags", "directors", "cast")


@transaction.atomic
def edit_film(film_id: int | None, values: actions.Values, edited: Collection[str]) -> int:
    """Add or change a film. Imports leave the fields in `edited` alone from now on."""
    values = {**values, "edited": sorted(edited)}
    if film_id is None:
        [film_id] = actions.add_films([values])
    else:
        actions.update_films({film_id: values})
    actions.publish()
    return film_id


def set_hidden(film_ids: Sequence[int], hidden: bool) -> None:
    for chunk in chunks(film_ids, actions.BATCH):
        rows = Film.objects.filter(pk__in=chunk).values_list("pk", "edited")
        actions.update_films({pk: {"hidden": hidden, "edited": sorted({*edited, "hidden"})} for pk, edited in rows})
    _publish_few(film_ids)


@transaction.atomic
def merge_films(keeper_id: int, loser_ids: Sequence[int]) -> None:
    """Make one film of several. The keeper gains what it lacks, with everyone's ratings and lists."""
    for loser_id in loser_ids:
        keeper, loser = (Film.objects.select_for_update().values().get(pk=pk) for pk in (keeper_id, loser_id))
        gains = _gains(keeper, loser)
        films_merging.send(Film, loser=loser_id, keeper=keeper_id)
        Film.objects.filter(pk=loser_id).delete()
        actions.update_films({keeper_id: gains})
    actions.publish()


def _gains(keeper: actions.Values, loser: actions.Values) -> actions.Values:
    for name in IDS:
        if keeper[name] and loser[name] and keeper[name] != loser[name]:
            raise Refusal(
                f"{keeper['title']} and {loser['title']} have a different {name} ({keeper[name]} and {loser[name]}), "
                "so they are different films. If one id is wrong, clear it first."
            )
    gains = {name: value for name, value in loser.items() if is_blank(keeper[name]) and name not in CREDIT}
    if "synopsis" in gains:
        gains |= {name: loser[name] for name in CREDIT}
    # The loser's file will be imported again one day: it must find this film, and not rename it.
    return gains | {
        "aliases": [*keeper["aliases"], *loser["aliases"], [loser["title"], loser["year"]]],
        "edited": sorted({*keeper["edited"], *(gains.keys() & set(loser["edited"])), "title", "year"}),
        "libraries": distinct(keeper["libraries"] + loser["libraries"]),
    }


@transaction.atomic
def rule_tags(tags: Collection[str], merged_into: str) -> None:
    """Merge these tags into another, or hide them if that is empty. Rules never form chains."""
    keys = {tag_key(tag) for tag in tags}
    rules = list(TagRule.objects.all())
    ending = [rule.pk for rule in rules if tag_key(rule.tag) in keys | {tag_key(merged_into)}]
    leading_here = [rule.pk for rule in rules if tag_key(rule.merged_into) in keys]
    TagRule.objects.filter(pk__in=ending).delete()
    TagRule.objects.filter(pk__in=leading_here).update(merged_into=merged_into)
    TagRule.objects.bulk_create(
        TagRule(tag=tag, merged_into=merged_into) for tag in distinct(list(tags)) if tag != merged_into
    )
    _retag([rule.tag for rule in rules if rule.pk in ending + leading_here] + list(tags))


@transaction.atomic
def drop_rules(rule_ids: Collection[int]) -> None:
    rules = TagRule.objects.filter(pk__in=rule_ids)
    _retag([rule.tag for rule in rules])
    rules.delete()


def _retag(tags: Collection[str]) -> None:
    transaction.on_commit(partial(_touch_films_with, {tag_key(tag) for tag in tags}))


def _touch_films_with(keys: set[str]) -> None:
    film_ids = [film_id for film_id, labels in _labels() if not keys.isdisjoint(map(tag_key, labels))]
    for chunk in chunks(film_ids):
        actions.update_films({film_id: {} for film_id in chunk})
    _publish_few(film_ids)


def _publish_few(film_ids: Sequence[int]) -> None:
    if len(film_ids) <= FEW:
        actions.publish()


def tag_counts() -> list[tuple[str, int]]:
    """Every genre, tag and person as the films spell it, with its number of films, commonest first."""
    return _tag_counts(changes.version(changes.CATALOGUE))


@lru_cache(maxsize=1)
def _tag_counts(version: int) -> list[tuple[str, int]]:
    return Counter(label for _, labels in _labels() for label in set(labels)).most_common()


def _labels() -> Iterator[tuple[int, list[str]]]:
    rows = Film.objects.values_list("pk", *(Cast(name, TextField()) for name in LABELS))
    return ((pk, [label for names in lists for label in orjson.loads(names)]) for pk, *lists in rows.iterator(5000))
