"""Everything that the networks learn from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommender.engine.content import Features
from recommender.engine.films import Film, Ratings


class Corpus(NamedTuple):
    films: Sequence[Film]
    ratings: Ratings  # its films are row numbers
    features: Features
    seed: int
    effort: float


def by_row(ratings: Ratings, films: Sequence[Film]) -> Ratings:
    """The ratings with row numbers for film ids. Those of other films are dropped."""
    ids = np.array([film.id for film in films], np.int64)
    kept = np.isin(ratings.films, ids)
    order = np.argsort(ids)
    rows = order[np.searchsorted(ids, ratings.films[kept], sorter=order)]
    raters = np.unique(ratings.raters[kept], return_inverse=True)[1]
    return Ratings(raters, rows, ratings.stars[kept], ratings.liked[kept])
