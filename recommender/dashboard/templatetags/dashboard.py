from typing import NamedTuple

from django import template
from django.utils.translation import gettext as _

from recommender.engine.arrays import Ints
from recommender.engine.films import Film
from recommender.operations.models import Job

register = template.Library()

NEIGHBOURS = 8


class Nearest(NamedTuple):
    trained: bool
    by_story: list[Film]
    also_liked: list[Film]


@register.filter
def job_name(job: Job) -> str:
    names = {"train": _("Training"), "embed": _("Reading new films"), "enrich": _("Enrichment")}
    return names.get(job.kind) or job.kind.replace("_", " ").replace("-", " ").capitalize()


@register.simple_tag
def nearest_films(film_id: int) -> Nearest | None:
    """None for a film that visitors cannot see."""
    from recommender.engine.ranking import neighbours
    from recommender.releases import live

    current = live.current()
    shelf = current.shelf
    if (row := shelf.find(film_id)) is None:
        return None

    def films(rows: Ints) -> list[Film]:
        return [shelf.films[each] for each in rows]

    story, liked = neighbours.similar_story(shelf, row, NEIGHBOURS), neighbours.also_liked(shelf, row, NEIGHBOURS)
    return Nearest(current.release is not None, films(story), films(liked))
