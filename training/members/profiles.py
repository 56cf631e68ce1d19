"""Each film's profile: how well it is rated, by which tastes, who watches it, and how many do.

A rater's own stars are in the profiles of the films that they rated, and a later member's are not. So that the network
and its prior learn how far a profile can be trusted, they see each rater with profiles made from the other folds, and
some films with only a guess from their content.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge as Linear

from recommender.engine.arrays import Flags, Floats, Ints
from recommender.engine.content.features import Features, take
from recommender.engine.content.regression import Regression
from recommender.engine.members.rating import LIKENESS
from training.corpus import Corpus
from training.members.columns import AUDIENCES, COLUMNS, FACTOR_SCALE, FACTORISED, FAME, MEAN
from training.members.evidence import FOLDS, Evidence, fold_of
from training.members.factors import factorise, infer
from training.options import Progress, part
from training.ridge import Ridge

ANCHORS = 3000
"""Guesses are regressed from this many of the most rated films."""
GUESS_RATINGS = 4
"""In a rated film's averages, the guess from its content counts as this many ratings."""
HALF_SURE = 10  # ratings
CONTENT_TRUST = 0.8
"""How much of what content says of a film's factors goes into their prior."""
NOISE_SCALES = (1, 3, 9)


class Table(NamedTuple):
    profiles: Floats  # (films, COLUMNS)
    sureness: Floats  # from 0, for a guess, towards 1


class Profiles(NamedTuple):
    guesses: Regression
    guessed: Table  # as though each film had no ratings
    learned: Table
    without_fold: list[Table]


def fit_profiles(corpus: Corpus, features: Features, progress: Progress) -> Profiles:
    evidence = Evidence(corpus)
    everyone = np.ones(evidence.rated.shape[0], bool)
    plain, weight = evidence.tally(everyone, np.zeros((len(corpus.films), COLUMNS), np.float32), doubt=0.1)
    anchors = np.argsort(-weight, kind="stable")[:ANCHORS]
    ridge = _best_ridge(features, anchors, plain[anchors, MEAN], weight[anchors])
    progress(0.1)

    def expect_films(vectors: Floats) -> Floats:
        """From who watches each film and how many do, and then from its content."""
        hints = np.c_[plain[:, AUDIENCES], plain[:, FAME]]
        expected = Linear(alpha=3).fit(hints, vectors, (weight + 0.1) / (weight + 20)).predict(hints)
        _, from_content = ridge.fit((vectors - expected)[anchors])
        expected[anchors] += CONTENT_TRUST * from_content
        return expected

    stars = evidence.stars
    start = np.c_[plain[:, MEAN] * weight / (weight + 5), evidence.first_factors(plain[:, MEAN], corpus.seed)]
    raters, prior = factorise(stars, start, evidence.rater_hints, expect_films, part(progress, 0.1, 0.7))

    def factorised(chosen: Flags) -> Floats:
        means = infer(csr_array(stars[chosen].T), raters.take(chosen), prior).means
        return np.c_[means[:, 0], FACTOR_SCALE * means[:, 1:]]

    plain[:, FACTORISED] = factorised(everyone)
    guesses, honest = ridge.fit(plain[anchors])
    guessed = np.empty_like(plain)
    others = np.setdiff1d(np.arange(len(plain)), anchors)
    guessed[anchors], guessed[others] = honest, guesses.predict(take(features, others), LIKENESS)

    def table(chosen: Flags) -> Table:
        profiles, weight = evidence.tally(chosen, guessed, doubt=GUESS_RATINGS)
        trust = (weight / (weight + 1))[:, None]
        profiles[:, FACTORISED] = trust * factorised(chosen) + (1 - trust) * guessed[:, FACTORISED]
        progress(0.9)
        return Table(profiles, weight / (weight + HALF_SURE))

    folds = fold_of(np.arange(len(everyone)))
    without_fold = [table(folds != fold) for fold in range(FOLDS)]
    return Profiles(guesses, Table(guessed, np.zeros_like(weight)), table(everyone), without_fold)


def _best_ridge(features: Features, anchors: Ints, means: Floats, weight: Floats) -> Ridge:
    """Content says more of ratings in some catalogues than in others, so the noise is raised while that helps."""
    # Members meet well-known films most, so those count for more than their sampling error alone would have it.
    noise = 1 + (10 + 0.3 * np.average(weight, weights=weight + 1e-6)) / (weight + 0.5)
    best, least = None, np.inf
    for scale in NOISE_SCALES:
        ridge = Ridge(features, anchors, scale * noise, LIKENESS)
        _, honest = ridge.fit(means[:, None])
        error = float(weight @ (honest[:, 0] - means) ** 2)
        if best and error >= least:
            return best
        best, least = ridge, error
    return ridge
