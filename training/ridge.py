"""Kernel ridge regression from content, solved exactly."""

import numpy as np
from scipy.linalg import inv

from recommender.engine.arrays import Floats, Ints
from recommender.engine.content.features import Features, take
from recommender.engine.content.regression import Likeness, Points, Regression

MOST_ROWS = 5000
"""The solution is cubic in its rows, so callers keep to their best-known films."""


class Ridge:
    """One inversion serves any number of targets."""

    def __init__(self, features: Features, rows: Ints, ridge: float | Floats, likeness: Likeness) -> None:
        """`ridge` may differ by row: the larger, the less that film's values are trusted."""
        self.anchors = Points.of(take(features, rows), likeness)
        kernel = self.anchors.kernel(self.anchors)
        kernel[np.diag_indices_from(kernel)] += ridge
        self.inverse = inv(kernel, overwrite_a=True, check_finite=False, assume_a="pos")

    def fit(self, values: Floats) -> tuple[Regression, Floats]:
        """The predictor, and what it would say of each row had that row been left out.

        Those honest guesses are what a later model should train on: they are as wrong as a new film's will be.
        """
        values = values.astype(np.float32)
        mean = values.mean(axis=0)
        coefficients = self.inverse @ (values - mean)
        return Regression(self.anchors, coefficients, mean), values - coefficients / np.diag(self.inverse)[:, None]
