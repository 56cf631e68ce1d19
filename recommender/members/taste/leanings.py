"""The genres, tags, directors and decades that a member rates above or below their own habit."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from recommender.engine.films import Film
from recommender.ratings.actions import Verdict

SHOWN = 5
MIN_FILMS = 2
MIN_LEAN = 0.05
PRIOR_FILMS = 3
"""Each group starts with this many ordinary ratings, so that twenty good films outrank two great ones."""
THUMB_STEP = 1.0
"""For ordering only, a thumb lies this many stars above or below the member's mean."""

FACETS: dict[str, Callable[[Film], Iterable[str]]] = {
    "genres": lambda film: film.genres,
    "tags": lambda film: film.tags,
    "directors": lambda film: film.directors,
    "decades": lambda film: [f"{film.year // 10 * 10}s"] if film.year else [],
}


class Leaning(NamedTuple):
    name: str
    lean: float
    films: int
    liked: int
    stars: float | None  # the mean over the films that have stars


class Leanings(NamedTuple):
    favourite: list[Leaning]
    least: list[Leaning]


def leanings(rated: Sequence[tuple[Film, Verdict]]) -> dict[str, Leanings]:
    usual = _mean_stars(verdict for _, verdict in rated) or 0
    return {facet: _extremes(rated, names, usual) for facet, names in FACETS.items()}


def _extremes(rated: Sequence[tuple[Film, Verdict]], names: Callable[[Film], Iterable[str]], usual: float) -> Leanings:
    groups = defaultdict(list)
    for film, verdict in rated:
        for name in names(film):
            groups[name].append(verdict)
    found = [_leaning(name, verdicts, usual) for name, verdicts in groups.items() if len(verdicts) >= MIN_FILMS]
    found.sort(key=lambda leaning: (-leaning.lean, leaning.name))
    return Leanings(
        [one for one in found[:SHOWN] if one.lean > MIN_LEAN],
        [one for one in found[::-1][:SHOWN] if one.lean < -MIN_LEAN],
    )


def _leaning(name: str, verdicts: list[Verdict], usual: float) -> Leaning:
    gaps = [one.stars - usual if one.stars else THUMB_STEP if one.liked else -THUMB_STEP for one in verdicts]
    liked = sum(one.liked for one in verdicts)
    return Leaning(name, sum(gaps) / (len(gaps) + PRIOR_FILMS), len(gaps), liked, _mean_stars(verdicts))


def _mean_stars(verdicts: Iterable[Verdict]) -> float | None:
    stars = [verdict.stars for verdict in verdicts if verdict.stars]
    return fmean(stars) if stars else None
