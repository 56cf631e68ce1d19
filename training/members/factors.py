"""Bayesian matrix factorisation of the stars, by variational inference.

Keeping each vector's uncertainty, and learning the priors, leaves no regularisation to tune: the same code suits ten
thousand ratings and ten million. A vector is a bias followed by the factors.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from recommender.engine.arrays import Floats
from training.members.stacked import NOISE
from training.options import Progress

FACTORS = 20
ROUNDS = 10
WIDTH = 1 + FACTORS
UPPER = np.triu_indices(WIDTH)
HINT_RIDGE = 30
HALF_HEARD = 20
"""A film with this many ratings has half a say in the films' prior."""


class Beliefs(NamedTuple):
    means: Floats  # (rows, WIDTH)
    covariances: Floats  # (rows, WIDTH, WIDTH)

    def take(self, rows: np.ndarray) -> "Beliefs":
        return Beliefs(self.means[rows], self.covariances[rows])


class Expectation(NamedTuple):
    """What is believed of each row before its ratings are seen."""

    means: Floats
    precision: Floats


def factorise(
    stars: csr_array,
    start: Floats,
    rater_hints: Floats,
    expect_films: Callable[[Floats], Floats],
    progress: Progress,
) -> tuple[Beliefs, Expectation]:
    """The raters' vectors and the films' prior, from centred stars (raters, films) and a first guess at the films.

    `expect_films` says what each film's vector should be, from those of the others.
    """
    by_film, counts = csr_array(stars.T), np.bincount(stars.indices, minlength=stars.shape[1])
    films = Beliefs(start, np.zeros((len(start), WIDTH, WIDTH), np.float32))
    of_raters = Expectation(np.zeros((stars.shape[0], WIDTH), np.float32), _precision(bias=5, factors=12))
    of_films = Expectation(np.zeros_like(start), _precision(bias=5, factors=20))
    for done in range(ROUNDS):
        raters = infer(stars, films, of_raters)
        expected = Ridge(alpha=HINT_RIDGE).fit(rater_hints, raters.means).predict(rater_hints)
        of_raters = _expectation(raters, expected, np.ones(len(expected)), of_raters)
        films = infer(by_film, raters, of_films)
        of_films = _expectation(films, expect_films(films.means), counts / (counts + HALF_HEARD), of_films)
        progress((done + 1) / ROUNDS)
    return _principal(raters, of_films, films.means, counts)


def infer(stars: csr_array, others: Beliefs, prior: Expectation) -> Beliefs:
    """The posterior of each row of `stars`, given what is believed of its columns."""
    # A row's bias multiplies a one. The column's own bias is taken off the stars, as `with_bias`.
    inputs, doubt = others.means.copy(), others.covariances.copy()
    inputs[:, 0], doubt[:, 0, :] = 1, 0
    with_bias = inputs * others.means[:, :1] + doubt[:, :, 0]
    doubt[:, :, 0] = 0
    rated = csr_array((np.ones_like(stars.data), stars.indices, stars.indptr), stars.shape)
    precisions = np.empty((stars.shape[0], WIDTH, WIDTH), np.float32)
    # The matrices are symmetric, so only their upper halves are summed.
    sums = rated @ (inputs[:, UPPER[0]] * inputs[:, UPPER[1]] + doubt[:, *UPPER])
    precisions[:, UPPER[0], UPPER[1]] = precisions[:, UPPER[1], UPPER[0]] = sums
    covariances = np.linalg.inv(precisions / NOISE + prior.precision)
    pulls = (stars @ inputs - rated @ with_bias) / NOISE + prior.means @ prior.precision
    return Beliefs(np.matvec(covariances, pulls), covariances)


def _expectation(beliefs: Beliefs, expected: Floats, weights: np.ndarray, before: Expectation) -> Expectation:
    """The last prior counts as one row more, which keeps a handful of ratings from collapsing it."""
    misses = beliefs.means - expected
    scatter = (misses.T * weights) @ misses + np.tensordot(weights.astype(np.float32), beliefs.covariances, 1)
    covariance = (scatter + np.linalg.inv(before.precision)) / (weights.sum() + 1)
    return Expectation(expected.astype(np.float32), np.linalg.inv(covariance).astype(np.float32))


def _principal(raters: Beliefs, prior: Expectation, films: Floats, counts: np.ndarray) -> tuple[Beliefs, Expectation]:
    """The same model, turned so that raters vary by one along each factor and the first factors matter most."""
    spread = (raters.means.T @ raters.means + raters.covariances.sum(axis=0))[1:, 1:] / len(raters.means)
    root = np.linalg.cholesky(spread.astype(float))
    scaled = films[:, 1:] @ root
    turn = np.eye(WIDTH, dtype=np.float32)
    turn[1:, 1:] = root @ np.linalg.eigh((scaled.T * counts) @ scaled)[1][:, ::-1]
    back = np.linalg.inv(turn)
    turned = Beliefs(raters.means @ back.T, back @ raters.covariances @ back.T)
    return turned, Expectation(prior.means @ turn, back @ prior.precision @ back.T)


def _precision(bias: float, factors: float) -> Floats:
    return np.diag(np.array([bias] + [factors] * FACTORS, np.float32))
