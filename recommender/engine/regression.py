"""Predicting anything about a film from the films whose content is like its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, hstack, issparse

from recommender.engine.content import Features
from recommender.engine.films import Floats, Ints

WEIGHTS = {
    "words": 1.0,
    "title": 0.3,
    "genres": 1.0,
    "tags": 0.5,
    "directors": 0.5,
    "cast": 1.0,
    "collection": 1.0,
    "language": 0.3,
    "synopsis": 0.7,
    "genre_code": 0.2,
    "era": 0.7,
    "facts": 0.7,
}
CURVE = 0.1
BATCH = 2048


@dataclass(frozen=True)
class Points:
    """Films with their blocks weighted and joined, so that likeness is two products."""

    sparse: csr_array
    dense: Floats

    @classmethod
    def of(cls, features: Features, weights: Mapping[str, float] = WEIGHTS) -> "Points":
        blocks = [features[name] * np.float32(weight**0.5) for name, weight in weights.items()]
        sparse = hstack([block for block in blocks if issparse(block)], format="csr")
        return cls(sparse, np.hstack([block for block in blocks if not issparse(block)]))

    def take(self, rows: Ints | slice) -> "Points":
        return Points(self.sparse[rows], self.dense[rows])

    def kernel(self, others: "Points") -> Floats:
        """The square term lets features count together: a western of the 1960s is more than a western and a date."""
        likeness = self.dense @ others.dense.T
        likeness += (self.sparse @ others.sparse.T).toarray()
        likeness *= 1 + CURVE * likeness
        return likeness


@dataclass(frozen=True)
class Regression:
    """A fitted kernel ridge regression."""

    anchors: Points
    coefficients: Floats  # (anchors, outputs)
    mean: Floats

    def predict(self, features: Features, weights: Mapping[str, float] = WEIGHTS) -> Floats:
        """`weights` are those that it was fitted with."""
        points = Points.of(features, weights)
        predicted = np.empty((len(points.dense), len(self.mean)), np.float32)
        for start in range(0, len(predicted), BATCH):
            rows = slice(start, start + BATCH)
            predicted[rows] = self.anchors.kernel(points.take(rows)).T @ self.coefficients + self.mean
        return predicted

    def save(self, path: Path) -> None:
        sparse = self.anchors.sparse
        parts = {"data": sparse.data, "indices": sparse.indices, "indptr": sparse.indptr, "shape": sparse.shape}
        np.savez(path, dense=self.anchors.dense, coefficients=self.coefficients, mean=self.mean, **parts)

    @classmethod
    def load(cls, path: Path) -> "Regression":
        with np.load(path) as saved:
            sparse = csr_array((saved["data"], saved["indices"], saved["indptr"]), shape=tuple(saved["shape"]))
            return cls(Points(sparse, saved["dense"]), saved["coefficients"], saved["mean"])
