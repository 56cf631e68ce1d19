"""Everything that the networks learn from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.arrays import Flags, Floats, Ints
from recommender.engine.content.features import Features
from recommender.engine.films import Film, Ratings


class Corpus(NamedTuple):
    films: Sequence[Film]
    ratings: Ratings  # its films are row numbers
    features: Features
    seed: int
    effort: float

    @property
    def ids(self) -> Ints:
        return np.array([film.id for film in self.films], np.int64)

    @property
    def renown(self) -> np.ndarray:
        """Each film's number of ratings here, with votes elsewhere to break ties."""
        votes = np.array([film.votes or 0 for film in self.films])
        return np.bincount(self.ratings.films, minlength=len(votes)) + votes / (votes.max() + 1)


def by_row(ratings: Ratings, films: Sequence[Film]) -> Ratings:
    """The ratings with row numbers for film ids. Those of other films are dropped."""
    ids = np.array([film.id for film in films], np.int64)
    kept = np.isin(ratings.films, ids)
    order = np.argsort(ids)
    rows = order[np.searchsorted(ids, ratings.films[kept], sorter=order)]
    raters = np.unique(ratings.raters[kept], return_inverse=True)[1]
    return Ratings(raters, rows, ratings.stars[kept], ratings.liked[kept])


def as_matrix(ratings: Ratings, values: Floats, shape: tuple[int, int], only: Flags | slice = slice(None)) -> csr_array:
    """Raters by films, from a value for each rating."""
    cells = ratings.raters[only].astype(np.int32), ratings.films[only].astype(np.int32)
    return csr_array((values[only], cells), shape)
