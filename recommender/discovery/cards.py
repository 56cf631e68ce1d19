"""A film as the API and the socket show it."""

from functools import cache
from typing import Any

from django.utils.translation import gettext as _

from recommender.engine.films import Film
from recommender.engine.reasons import Reason

BLURB = 160


def card(film: Film) -> dict[str, Any]:
    cut = len(film.synopsis) > BLURB
    return {
        "id": film.id,
        "ids": {"movielens": film.movielens_id, "imdb": film.imdb_id, "tmdb": film.tmdb_id},
        "title": film.title,
        "year": film.year,
        "genres": film.genres,
        "directors": film.directors,
        "runtime": film.runtime,
        "rating": film.rating,
        "poster_url": film.poster_url,
        "blurb": film.synopsis[:BLURB].rsplit(" ", 1)[0].rstrip(",.;:") + "…" if cut else film.synopsis,
    }


def wording(reason: Reason) -> str:
    sentence = _sentences()[reason.kind] % {"subject": reason.subject}
    return f"{sentence} · {', '.join(reason.traits)}" if reason.traits else sentence


@cache
def _sentences() -> dict[str, str]:
    return {
        "film": _("Because you liked %(subject)s"),
        "tag": _("Because you picked %(subject)s"),
        "text": _("Close to “%(subject)s”"),
        "popular": _("Widely loved"),
        "catalogue": _("Worth a look"),
        "new": _("New here"),
    }
