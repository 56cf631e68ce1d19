"""Predicting anything about a film from the films whose content is like its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack, issparse

from recommender.engine.arrays import Floats, Ints
from recommender.engine.content.features import Features

CURVE = 0.1
"""The weight of the square of what two films share."""
NEAR_ALONE, NEAR_SHARED = 0.9, 3.75
"""The weight of two films' closeness by itself, and as a multiplier of what they share."""
BATCH = 1024

Weights = Mapping[str, float | Sequence[float]]


class Likeness(NamedTuple):
    """How much each block of features, or each of its columns, counts when two films are compared."""

    shared: Weights
    near: Weights = {}  # dense blocks; what films share counts more where these are close


@dataclass(frozen=True)
class Points:
    """Films with their blocks weighted and joined, so that comparing them takes three products."""

    sparse: csr_array
    dense: Floats
    place: Floats  # the blocks that closeness is measured in

    @classmethod
    def of(cls, features: Features, likeness: Likeness) -> "Points":
        shared, near = _weighted(features, likeness.shared), _weighted(features, likeness.near)
        sparse = hstack([block for block in shared if issparse(block)], format="csr")
        dense = np.hstack([block for block in shared if not issparse(block)])
        return cls(sparse, dense, np.hstack(near) if near else dense[:, :0])

    def take(self, rows: Ints | slice) -> "Points":
        return Points(self.sparse[rows], self.dense[rows], self.place[rows])

    def kernel(self, others: "Points") -> Floats:
        """The products let features count together: a western of the 1960s is more than a western and a date."""
        shared = self.dense @ others.dense.T
        shared += (self.sparse @ others.sparse.T).toarray()
        kernel = shared * (1 + CURVE * shared)
        if self.place.shape[1]:
            kernel += self._closeness(others) * (NEAR_ALONE + NEAR_SHARED * shared)
        return kernel

    def _closeness(self, others: "Points") -> Floats:
        """A Gaussian of the distance between places."""
        exponent = self.place @ others.place.T
        exponent -= np.square(self.place).sum(axis=1)[:, None] / 2
        exponent -= np.square(others.place).sum(axis=1) / 2
        return np.exp(exponent, out=exponent)


@dataclass(frozen=True)
class Regression:
    """A fitted kernel ridge regression."""

    anchors: Points
    coefficients: Floats  # (anchors, outputs)
    mean: Floats

    def predict(self, features: Features, likeness: Likeness) -> Floats:
        """`likeness` is the one that it was fitted with."""
        points = Points.of(features, likeness)
        predicted = np.empty((len(points.dense), len(self.mean)), np.float32)
        for start in range(0, len(predicted), BATCH):
            rows = slice(start, start + BATCH)
            predicted[rows] = self.anchors.kernel(points.take(rows)).T @ self.coefficients + self.mean
        return predicted

    def save(self, path: Path) -> None:
        sparse = self.anchors.sparse
        parts = {"data": sparse.data, "indices": sparse.indices, "indptr": sparse.indptr, "shape": sparse.shape}
        parts |= {"dense": self.anchors.dense, "place": self.anchors.place}
        np.savez(path, coefficients=self.coefficients, mean=self.mean, **parts)

    @classmethod
    def load(cls, path: Path) -> "Regression":
        with np.load(path) as saved:
            sparse = csr_array((saved["data"], saved["indices"], saved["indptr"]), shape=tuple(saved["shape"]))
            return cls(Points(sparse, saved["dense"], saved["place"]), saved["coefficients"], saved["mean"])


def _weighted(features: Features, weights: Weights) -> list[Floats | csr_array]:
    return [features[name] * np.sqrt(weight, dtype=np.float32) for name, weight in weights.items()]
