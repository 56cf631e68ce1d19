"""What the ratings say of each film directly, before any model is fitted to them."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.utils.extmath import randomized_svd

from recommender.engine.arrays import Flags, Floats, Ints
from training.corpus import Corpus, as_matrix
from training.members.columns import AUDIENCE, AUDIENCES, FAME, MEAN
from training.members.factors import FACTORS

FOLDS = 5
USUAL_STARS = 3.5
USUAL_GAIN = 1.8
"""The log-odds of a like that a star is worth, before any rating has said otherwise."""
OUTSIDE_RATINGS = 3.0
"""A catalogue's own `rating` of a film counts as this many."""


def fold_of(raters: Ints) -> Ints:
    return raters % FOLDS


def outside_stars(corpus: Corpus) -> tuple[Floats, Floats]:
    """The catalogue's ratings in stars, and how many ratings each is worth."""
    stars = np.array([(film.rating or 0) / 2 for film in corpus.films], np.float32)
    return stars, np.sign(stars) * np.float32(OUTSIDE_RATINGS)


class Evidence:
    """The ratings as matrices of raters by films. `stars` are counted from `USUAL_STARS`."""

    def __init__(self, corpus: Corpus) -> None:
        ratings = corpus.ratings
        shape = max(ratings.raters.max(initial=0) + 1, FOLDS), len(corpus.films)
        ones, starred = np.ones_like(ratings.stars), np.isfinite(ratings.stars)
        self.rated = as_matrix(ratings, ones, shape)
        self.starred = as_matrix(ratings, ones, shape, starred)
        self.stars = as_matrix(ratings, ratings.stars - USUAL_STARS, shape, starred)
        self.outside, self.outside_weight = outside_stars(corpus)
        self.choosers = _choosers(self.rated, corpus.seed)
        self.rater_hints = np.c_[self.choosers, np.log1p(self.rated.sum(axis=1))]

    def tally(self, chosen: Flags, guessed: Floats, doubt: float) -> tuple[Floats, Floats]:
        """Profiles whose mean, fame and audience come from the chosen raters, and how many ratings each rests on.

        The guessed profile counts as `doubt` ratings, and fills the other columns.
        """
        raters, profiles = chosen.astype(np.float32), guessed.copy()
        watched, starred = raters @ self.rated, raters @ self.starred + self.outside_weight
        total = raters @ self.stars + self.outside_weight * (self.outside - USUAL_STARS)
        profiles[:, MEAN] = (total + doubt * guessed[:, MEAN]) / (starred + doubt)
        audience = self.rated.T @ (self.choosers * raters[:, None])
        profiles[:, AUDIENCES] = (audience + doubt * guessed[:, AUDIENCES]) / (watched[:, None] + doubt)
        fame = np.log((watched + 1) / raters.mean()) - np.log1p(self.rated.nnz / len(profiles))
        profiles[:, FAME] = np.where(watched > 0, fame / 2, guessed[:, FAME])
        return profiles, watched + self.outside_weight

    def first_factors(self, means: Floats, seed: int) -> Floats:
        """Where factorisation starts: the main axes of what the films' and the raters' means leave unexplained."""
        misses = self.stars.copy()
        misses.data -= means[misses.indices]
        lengths = np.diff(misses.indptr)
        misses.data -= np.repeat(misses.sum(axis=1) / (lengths + 5), lengths).astype(np.float32)
        counts = np.bincount(misses.indices, minlength=len(means))
        scale = np.sqrt(counts + 20)[:, None]
        factors = _axes(csr_array((misses / np.sqrt(lengths + 20)[:, None]).T / scale), FACTORS, seed) / scale
        # Scaled so that the factors of the films, as often as they are rated, vary by about a quarter.
        spread = counts @ (factors**2).mean(axis=1) / max(counts.sum(), 1)
        return (factors / (4 * np.sqrt(spread) + 1e-6)).astype(np.float32)


def _choosers(rated: csr_array, seed: int) -> Floats:
    """A vector for each rater, from which films they chose to rate. A film's audience is the mean of these."""
    lengths = np.sqrt(rated.sum(axis=1) + 1)[:, None]
    raters = _axes(csr_array(rated / lengths / np.sqrt(rated.sum(axis=0) + 5)), AUDIENCE + 1, seed)[:, 1:] / lengths
    audiences = rated.T @ raters
    # Scaled so that the audiences of the films, as often as they are rated, vary by about a half in each direction.
    spread = np.sum(audiences**2 / (rated.sum(axis=0)[:, None] + 1)) / max(rated.nnz, 1) / AUDIENCE
    return raters / np.float32(2 * np.sqrt(spread) + 1e-6)


def _axes(matrix: csr_array, width: int, seed: int) -> Floats:
    """The rows along their principal axes, with zeros for the axes that a small matrix lacks."""
    rows, strengths, _ = randomized_svd(matrix.astype(np.float32), width, n_iter=4, random_state=seed)
    return np.pad(rows * strengths, ((0, 0), (0, width - len(strengths))))
