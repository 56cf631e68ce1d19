"""Making a like head's probabilities come true as often as they say."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from recommender.engine.arrays import Floats

DOUBT = 20.0
"""How firmly a calibration keeps to its starting point, which is all there is with few ratings."""


def platt(odds: Floats, shifts: Floats, liked: np.ndarray, weights: np.ndarray | float = 1.0) -> Floats:
    """A scale for the log-odds, then a weight for each column of `shifts`, that make the likes most probable.

    `liked` may hold shares of likes, with `weights` the number of ratings in each.
    """
    signals = np.c_[odds, shifts].astype(float)
    start = np.eye(signals.shape[1])[0]

    def loss(line: np.ndarray) -> tuple[float, np.ndarray]:
        moved, drift = signals @ line, line - start
        total = np.sum(weights * (np.logaddexp(0, moved) - liked * moved)) + DOUBT * drift @ drift
        return total, weights * (expit(moved) - liked) @ signals + 2 * DOUBT * drift

    return minimize(loss, start, jac=True).x.astype(np.float32)
