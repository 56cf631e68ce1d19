"""What the rating network learns from: ratings tallied by film, since it knows nothing of who gave them."""

from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.films import LIKE
from training.corpus import Corpus
from training.members.evidence import FOLDS, USUAL_GAIN, fold_of, outside_stars

GUESSED_SHARE = 0.4
"""Of the cases' weight, this share shows films by their guessed profiles."""
HALF_LIKED = LIKE - 0.4
"""The mean stars of a film that half of its raters like."""


class Cases(NamedTuple):
    """Groups of ratings of one film, with what the network is told of it."""

    inputs: Floats
    stars: Floats  # their mean
    starred: Floats  # the share that have stars
    liked: Floats  # the share of likes
    weight: Floats

    def take(self, rows: np.ndarray) -> "Cases":
        return Cases._make(part[rows] for part in self)


def cases_of(corpus: Corpus, guessed: Floats, without_fold: list[Floats]) -> tuple[Cases, Ints]:
    """The cases, and the film of each.

    Each fold's ratings of a film are set against the other folds' profile, and all of them against the guess.
    """
    by_fold = _tallies_by_fold(corpus)
    overall = by_fold.reshape(len(by_fold), FOLDS, -1).sum(axis=1) + _outside_tallies(corpus)
    total, starred, likes, count = np.c_[by_fold * (1 - GUESSED_SHARE), overall * GUESSED_SHARE].astype(np.float32)
    rows = np.flatnonzero(count)
    cases = Cases(
        inputs=np.concatenate([*without_fold, guessed])[rows],
        stars=total[rows] / np.maximum(starred[rows], 1e-6),
        starred=starred[rows] / count[rows],
        liked=likes[rows] / count[rows],
        weight=count[rows],
    )
    return cases, rows % len(guessed)


def _tallies_by_fold(corpus: Corpus) -> Floats:
    """Four rows: the sum of stars, the starred ratings, the likes and all ratings. A column for each fold and film."""
    raters, films, stars, liked = corpus.ratings
    cells = fold_of(raters) * len(corpus.films) + films
    tallied = np.nan_to_num(stars), np.isfinite(stars), liked, np.ones(len(films))
    return np.array([np.bincount(cells, values, FOLDS * len(corpus.films)) for values in tallied], np.float32)


def _outside_tallies(corpus: Corpus) -> Floats:
    """The same four rows for the catalogue's own ratings, with a column for each film."""
    stars, weight = outside_stars(corpus)
    like_share = 1 / (1 + np.exp(USUAL_GAIN * (HALF_LIKED - stars)))
    return np.array([weight * stars, weight, weight * like_share, weight])
