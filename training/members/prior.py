"""Learning how to fine-tune: how the training raters' star heads differ from the base, by expectation maximisation."""

from collections.abc import Sequence

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.members.layers import BASIS, FEATURES, Layers, Prior
from recommender.engine.members.rating import STORY_AXES
from training.members.columns import AUDIENCES, BIAS, FACTOR_SCALE, FAME, MEAN, SURENESS, TASTES
from training.members.stacked import CHOICE_DOUBT, NOISE
from training.members.tuning import Examples
from training.options import Progress

ROUNDS = 8
START_RATERS = 100
"""The starting point counts as this many raters."""
LEANING_RIDGE = 10.0
GAIN = 2.2  # see `Prior.gain`


def fit_prior(base: Layers, raters: Sequence[Examples], effort: float, progress: Progress) -> Prior:
    grams, pulls = np.zeros((len(raters), BASIS, BASIS), np.float32), np.zeros((len(raters), BASIS), np.float32)
    choices = np.zeros((len(raters), FEATURES), np.float32)
    for row, (features, stars, _) in enumerate(raters):
        starred = np.isfinite(stars)
        basis = base.basis(features[starred])
        grams[row], pulls[row] = basis.T @ basis, (stars[starred] - basis @ base.heads[:, 0]) @ basis
        choices[row] = features[starred].sum(axis=0) / (starred.sum() + CHOICE_DOUBT)

    start = np.diag(_start_variances())
    precision, leaning = _precision(start), np.zeros((FEATURES, BASIS), np.float32)
    ridge = LEANING_RIDGE * np.eye(FEATURES, dtype=np.float32)
    rounds = max(round(ROUNDS * min(effort, 1)), 2)
    for done in range(rounds):
        doubts = np.linalg.inv(grams + precision)
        changes = np.matvec(doubts, pulls + choices @ leaning @ precision)
        leaning = np.linalg.solve(choices.T @ choices + ridge, choices.T @ changes)
        misses = changes - choices @ leaning
        scatter = misses.T @ misses + NOISE * doubts.sum(axis=0) + START_RATERS * start
        covariance = scatter / (len(raters) + START_RATERS)
        precision = _precision(covariance)
        progress((done + 1) / rounds)
    return Prior(leaning, precision, gain=np.array(GAIN, np.float32), calibration=np.array([1, 0], np.float32))


def _precision(covariance: np.ndarray) -> Floats:
    """In ratings' worth."""
    return (NOISE * np.linalg.inv(covariance)).astype(np.float32)


def _start_variances() -> np.ndarray:
    """People differ most in how generous they are, and then along the factors, which were scaled to that end."""
    variances = np.full(BASIS, 0.001)
    variances[0] = 0.15
    profile = variances[1:]
    profile[[MEAN, BIAS]] = 0.02
    profile[FAME] = 0.01
    profile[TASTES] = 0.8 / FACTOR_SCALE**2
    profile[AUDIENCES] = 0.002
    profile[SURENESS + 1 :][:STORY_AXES] = 0.003
    return variances
