"""Making a like head's probabilities come true as often as they say."""

import numpy as np
from scipy.optimize import minimize

from recommender.engine.films import Floats
from recommender.engine.layers import Layers

DOUBT = 20.0
"""How firmly a calibration keeps to its starting point, which is all there is when few ratings are held out."""


def platt(odds: Floats, liked: np.ndarray, weights: np.ndarray | float = 1.0, shift: float = 0.0) -> Floats:
    """The scale and shift of the log-odds under which the likes, or shares of likes, are most probable."""
    start = np.array([1.0, shift])

    def loss(line: np.ndarray) -> float:
        moved = odds * line[0] + line[1]
        return np.sum(weights * (np.logaddexp(0, moved) - liked * moved)) + DOUBT * np.sum((line - start) ** 2)

    return minimize(loss, start).x.astype(np.float32)


def calibrated(layers: Layers, calibration: Floats) -> Layers:
    heads = layers.heads.copy()
    heads[:, 1] *= calibration[0]
    heads[0, 1] += calibration[1]
    return layers._replace(heads=heads)
