"""Writing one batch of an import. Clicks wait for SQLite's write lock, so the batch is planned before that is taken."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from recommender.catalogue import actions
from recommender.catalogue.importing import merging
from recommender.catalogue.importing.entries import Values
from recommender.catalogue.importing.matching import Target
from recommender.catalogue.models import Film, FilmImport


class Plan(NamedTuple):
    stored: dict[int, Values]  # the batch's films as they were when it was planned
    new: dict[Target, actions.NewRow]
    updates: dict[int, Values]


def plan_batch(targets: Sequence[Target], fill_only: bool) -> Plan:
    known = Film.objects.filter(pk__in=[target.film_id for target in targets if target.film_id])
    plan = Plan({row["id"]: dict(row) for row in known.values()}, {}, {})
    for target in targets:
        if target.film_id is None:
            plan.new[target] = actions.new_row(merging.changes({}, target.entry))
        elif target.film_id in plan.stored:
            values = merging.changes(plan.stored[target.film_id], target.entry, fill_only=fill_only)
            if values:
                plan.updates[target.film_id] = values
    return plan


def store_batch(record: FilmImport, targets: Sequence[Target], fill_only: bool) -> Plan:
    """Write the films together with the step that can undo them, and give each new target its film's id."""
    plan = plan_batch(targets, fill_only)
    with transaction.atomic():
        if plan.updates:
            actions.lock_films()
            if actions.changed_since(plan.stored):
                plan = plan_batch(targets, fill_only)
        added = actions.add_rows(list(plan.new.values()))
        actions.update_films(plan.updates)
        changes = [[pk, {name: plan.stored[pk][name] for name in after}, after] for pk, after in plan.updates.items()]
        record.steps.create(added=added, matched=list(plan.stored), changes=changes)
    for target, film_id in zip(plan.new, added, strict=True):
        target.film_id = film_id
    return plan
