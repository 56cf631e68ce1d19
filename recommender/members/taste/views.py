from collections import Counter
from statistics import fmean
from typing import Any

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from recommender.engine.films import Film
from recommender.engine.taste_map import TasteMap
from recommender.members.pages import member_page
from recommender.members.personal.status import accuracy, model_state
from recommender.members.taste.leanings import leanings
from recommender.ratings.actions import Verdict
from recommender.releases import live

HEADINGS = {"genres": _("Genres"), "tags": _("Tags"), "directors": _("Directors"), "decades": _("Decades")}


@member_page
def taste(request: HttpRequest, member: User) -> HttpResponse:
    now = live.current()
    rated = _rated(member, now)
    stars = [verdict.stars for _film, verdict in rated if verdict.stars]
    context = {
        "tab": "taste",
        "count": len(rated),
        "liked": sum(verdict.liked for _film, verdict in rated),
        "mean": fmean(stars) if stars else None,
        "spread": _spread(stars),
        "facets": [(facet, HEADINGS[facet], found) for facet, found in leanings(rated).items()],
        "trained": now.release is not None,
        "state": model_state(member.pk),
        "accuracy": accuracy(member.pk),
        "places": _places(rated, now),
    }
    return render(request, "members/taste.html", context)


def _rated(member: User, now: live.Live) -> list[tuple[Film, Verdict]]:
    ratings = list(member.ratings.values_list("film", "liked", "stars"))
    rows = now.shelf.rows([film for film, *_verdict in ratings])
    return [(now.shelf.films[row], Verdict(*rating[1:])) for row, rating in zip(rows, ratings, strict=True) if row >= 0]


def _places(rated: list[tuple[Film, Verdict]], now: live.Live) -> list[dict[str, Any]]:
    """The films of the release's map, best known first, with the member's verdicts."""
    if now.release is None:
        return []
    verdicts = {film.id: {"liked": verdict.liked, "stars": verdict.stars} for film, verdict in rated}
    ids, points = TasteMap.load(now.release.folder)
    placed = zip(now.shelf.rows(ids).tolist(), points.astype(float).round(4).tolist(), strict=True)
    return [
        {"id": film.id, "title": film.title, "year": film.year, "genres": film.genres, "x": x, "y": y}
        | verdicts.get(film.id, {})
        for film, (x, y) in ((now.shelf.films[row], point) for row, point in placed if row >= 0)
    ]


def _spread(stars: list[float]) -> list[dict[str, Any]]:
    """A bar for each half star, with its height as a percentage of the tallest."""
    counts = Counter(round(given * 2) for given in stars)
    tallest = max(counts.values(), default=1)
    return [
        {"stars": half / 2, "films": counts[half], "height": 100 * counts[half] // tallest} for half in range(1, 11)
    ]
