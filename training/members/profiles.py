"""Each film's profile: how well it is rated, by which tastes, who watches it, and how many do.

A rater's own stars are in the profiles of the films that they rated, and a later member's are not. So that the network
and its prior learn how far a profile can be trusted, they see each rater with profiles made from the other folds, and
some films with only a guess from their content.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge as Linear
from sklearn.utils.extmath import randomized_svd

from recommender.engine.content import Features, take
from recommender.engine.films import Flags, Floats, Ints, Ratings
from recommender.engine.rating import LIKENESS
from recommender.engine.regression import Regression
from training.corpus import Corpus
from training.members.factors import FACTORS, WIDTH, factorise, infer
from training.options import Progress
from training.ridge import Ridge

FOLDS = 5
AUDIENCE = 24
ANCHORS = 3000
USUAL_STARS = 3.5
OUTSIDE_RATINGS = 3.0
"""A catalogue's own `rating` of a film counts as this many."""
FACTOR_SCALE = 4.0

MEAN, FAME, BIAS = 0, 1, 2
TASTES = slice(BIAS + 1, BIAS + WIDTH)
AUDIENCES = slice(TASTES.stop, TASTES.stop + AUDIENCE)
COLUMNS = AUDIENCES.stop
SURENESS = COLUMNS  # in the network's inputs it follows the profile, and the story follows it


class Table(NamedTuple):
    profiles: Floats  # (films, COLUMNS)
    sureness: Floats  # from 0, for a guess, towards 1


class Profiles(NamedTuple):
    guesses: Regression
    guessed: Table  # as though each film had no ratings
    learned: Table
    without_fold: list[Table]


def fold_of(raters: Ints) -> Ints:
    return raters % FOLDS


def outside_stars(corpus: Corpus) -> tuple[Floats, Floats]:
    """The catalogue's ratings in stars, and how many ratings each is worth."""
    stars = np.array([(film.rating or 0) / 2 for film in corpus.films], np.float32)
    return stars, np.sign(stars) * np.float32(OUTSIDE_RATINGS)


def fit_profiles(corpus: Corpus, features: Features, progress: Progress) -> Profiles:
    evidence = _Evidence(corpus)
    everyone = np.ones(evidence.rated.shape[0], bool)
    plain, weight = evidence.tally(everyone, np.zeros((len(corpus.films), COLUMNS), np.float32), doubt=0.1)
    anchors = np.argsort(-weight, kind="stable")[:ANCHORS]
    ridge = _best_ridge(features, anchors, plain[anchors, MEAN], weight[anchors])
    progress(0.1)

    def expect_films(vectors: Floats) -> Floats:
        hints = np.c_[plain[:, AUDIENCES], plain[:, FAME]]
        expected = Linear(alpha=3).fit(hints, vectors, (weight + 0.1) / (weight + 20)).predict(hints)
        expected[anchors] += 0.8 * ridge.fit((vectors - expected)[anchors])[1]
        return expected

    stars = evidence.stars
    start = np.c_[plain[:, MEAN] * weight / (weight + 5), _first_factors(stars, plain[:, MEAN], corpus.seed)]
    raters, prior = factorise(stars, start, evidence.hints, expect_films, lambda done: progress(0.1 + 0.6 * done))

    def vectors(chosen: Flags) -> Floats:
        means = infer(csr_array(stars[chosen].T), raters.take(chosen), prior).means
        return np.c_[means[:, 0], FACTOR_SCALE * means[:, 1:]]

    plain[:, BIAS : TASTES.stop] = vectors(everyone)
    guesses, honest = ridge.fit(plain[anchors])
    guessed = np.empty_like(plain)
    others = np.setdiff1d(np.arange(len(plain)), anchors)
    guessed[anchors], guessed[others] = honest, guesses.predict(take(features, others), LIKENESS)

    def table(chosen: Flags) -> Table:
        profiles, weight = evidence.tally(chosen, guessed, doubt=4)
        trust = (weight / (weight + 1))[:, None]
        profiles[:, BIAS : TASTES.stop] = trust * vectors(chosen) + (1 - trust) * guessed[:, BIAS : TASTES.stop]
        progress(0.9)
        return Table(profiles, weight / (weight + 10))

    folds = fold_of(np.arange(len(everyone)))
    without_fold = [table(folds != fold) for fold in range(FOLDS)]
    return Profiles(guesses, Table(guessed, np.zeros_like(weight)), table(everyone), without_fold)


def _best_ridge(features: Features, anchors: Ints, means: Floats, weight: Floats) -> Ridge:
    """Content says more of ratings in some catalogues than in others, so the noise is raised while that helps."""
    # Members meet well-known films most, so those count for more than their sampling error alone would have it.
    noise = 1 + (10 + 0.3 * np.average(weight, weights=weight + 1e-6)) / (weight + 0.5)
    best, least = None, np.inf
    for scale in (1, 3, 9):
        ridge = Ridge(features, anchors, scale * noise, LIKENESS)
        error = float(weight @ (ridge.fit(means[:, None])[1][:, 0] - means) ** 2)
        if best and error >= least:
            return best
        best, least = ridge, error
    return ridge


class _Evidence:
    """The ratings as matrices of raters by films."""

    def __init__(self, corpus: Corpus) -> None:
        ratings = corpus.ratings
        self.shape = max(ratings.raters.max(initial=0) + 1, FOLDS), len(corpus.films)
        starred = np.isfinite(ratings.stars)
        self.rated = self._matrix(ratings, np.ones(len(starred), bool), np.ones_like(ratings.stars))
        self.starred = self._matrix(ratings, starred, np.ones_like(ratings.stars))
        self.stars = self._matrix(ratings, starred, ratings.stars - USUAL_STARS)
        self.outside, self.outside_weight = outside_stars(corpus)
        self.choosers = _choosers(self.rated, corpus.seed)
        self.hints = np.c_[self.choosers, np.log1p(self.rated.sum(axis=1))]

    def _matrix(self, ratings: Ratings, chosen: Flags, values: Floats) -> csr_array:
        cells = ratings.raters[chosen].astype(np.int32), ratings.films[chosen].astype(np.int32)
        return csr_array((values[chosen], cells), self.shape)

    def tally(self, chosen: Flags, guessed: Floats, doubt: float) -> tuple[Floats, Floats]:
        """The columns that are averages over these raters, with the guess worth `doubt` of them; and the evidence."""
        raters, profiles = chosen.astype(np.float32), guessed.copy()
        watched, starred = raters @ self.rated, raters @ self.starred + self.outside_weight
        total = raters @ self.stars + self.outside_weight * (self.outside - USUAL_STARS)
        profiles[:, MEAN] = (total + doubt * guessed[:, MEAN]) / (starred + doubt)
        audience = self.rated.T @ (self.choosers * raters[:, None])
        profiles[:, AUDIENCES] = (audience + doubt * guessed[:, AUDIENCES]) / (watched[:, None] + doubt)
        fame = np.log((watched + 1) / raters.mean()) - np.log1p(self.rated.nnz / self.shape[1])
        profiles[:, FAME] = np.where(watched > 0, fame / 2, guessed[:, FAME])
        return profiles, watched + self.outside_weight


def _choosers(rated: csr_array, seed: int) -> Floats:
    """A vector for each rater, from which films they chose to rate. A film's audience is the mean of these."""
    lengths = np.sqrt(rated.sum(axis=1) + 1)[:, None]
    raters = _axes(csr_array(rated / lengths / np.sqrt(rated.sum(axis=0) + 5)), AUDIENCE + 1, seed)[:, 1:] / lengths
    audiences = rated.T @ raters
    # Scaled so that the audiences of the films, as often as they are rated, vary by about a half in each direction.
    spread = np.sum(audiences**2 / (rated.sum(axis=0)[:, None] + 1)) / max(rated.nnz, 1) / AUDIENCE
    return raters / np.float32(2 * np.sqrt(spread) + 1e-6)


def _first_factors(stars: csr_array, means: Floats, seed: int) -> Floats:
    misses = stars.copy()
    misses.data -= means[misses.indices]
    lengths = np.diff(misses.indptr)
    misses.data -= np.repeat(misses.sum(axis=1) / (lengths + 5), lengths).astype(np.float32)
    counts = np.bincount(misses.indices, minlength=len(means))
    scale = np.sqrt(counts + 20)[:, None]
    factors = _axes(csr_array((misses / np.sqrt(lengths + 20)[:, None]).T / scale), FACTORS, seed) / scale
    return (factors / (4 * np.sqrt(counts @ (factors**2).mean(axis=1) / max(counts.sum(), 1)) + 1e-6)).astype("f")


def _axes(matrix: csr_array, width: int, seed: int) -> Floats:
    """The rows along their principal axes, with zeros for the axes that a small matrix lacks."""
    rows, strengths, _ = randomized_svd(matrix.astype(np.float32), width, n_iter=4, random_state=seed)
    return np.pad(rows * strengths, ((0, 0), (0, width - len(strengths))))
