"""Which films go with a whole history, by three autoencoders: a deep one, a linear one, and a kernel one.

Each reads rows of `interest`, with a column for each of the most rated films, and gives log-probabilities.
"""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, load_npz

from recommender.engine.arrays import Flags, Floats, Ints, look_up, unit
from recommender.engine.films import History
from recommender.engine.graphs import Graph

AFFINITY, ANCHORS, AUTOENCODER = "affinity.npz", "affinity-anchors.npz", "autoencoder.onnx"
WATCHED = 0.625  # the interest that watching a film shows. A like shows twice as much
FLOOR = np.float32(0.005)  # the least probability of a film
SHARPNESS = 3  # of the kernel


def interest(stars: Floats, liked: Flags) -> Floats:
    """Watching a film shows interest in its kind even if it then disappoints. A thumb down shows none."""
    return (WATCHED * (liked | np.isfinite(stars)) * (1 + liked)).astype(np.float32)


def likeness(cosines: Floats) -> Floats:
    return np.exp(SHARPNESS * (cosines - 1))


class Linear(NamedTuple):
    weights: Floats  # films by films

    def __call__(self, rows: Floats) -> Floats:
        return _logarithm(rows @ self.weights)


class Kernel(NamedTuple):
    """Ridge regression on the likeness of a history to each of some training raters'."""

    rarity: Floats  # how much each film counts towards likeness
    anchors: csr_array  # those raters' rows, weighted so and of unit length
    coefficients: Floats  # raters by films

    def __call__(self, rows: Floats) -> Floats:
        return _logarithm(likeness(self.anchors @ unit(rows * self.rarity).T).T @ self.coefficients)


class Blend(NamedTuple):
    deep: float
    linear: float
    kernel: float
    liking: float  # the personal model's log-probability of a like


class Affinity:
    """It covers `films`, and carries its scores over to the rest by their features."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.autoencoder = folder, Graph(folder / AUTOENCODER)
        with np.load(folder / AFFINITY) as saved:
            self.films, self.spread, self.blend = saved["films"], saved["spread"], Blend(*saved["blend"].tolist())

    def scores(self, history: History, films: Ints, features: Floats) -> Floats:
        """A part with no weight in the blend is neither loaded nor run."""
        row, covered = self._row(history), np.zeros(len(self.films), np.float32)
        if self.blend.deep:
            covered += self.blend.deep * self.autoencoder(history=row)[0][0]
        if self.blend.linear:
            covered += self.blend.linear * self.linear(row)[0]
        if self.blend.kernel:
            covered += self.blend.kernel * self.kernel(row)[0]
        scores = features @ (self.spread @ covered)
        found, places = look_up(self.films, films)
        scores[found] = covered[places]
        return scores

    def latent(self, history: History) -> Floats:
        """The history in the deep autoencoder's middle layer, where like tastes lie together."""
        return self.autoencoder(history=self._row(history))[1][0]

    @cached_property
    def linear(self) -> Linear:
        with np.load(self.folder / AFFINITY) as saved:
            return Linear(saved["linear"].astype(np.float32))

    @cached_property
    def kernel(self) -> Kernel:
        with np.load(self.folder / AFFINITY) as saved:
            return Kernel(saved["rarity"], load_npz(self.folder / ANCHORS), saved["coefficients"].astype(np.float32))

    def _row(self, history: History) -> Floats:
        row = np.zeros((1, len(self.films)), np.float32)
        found, places = look_up(self.films, history.films)
        row[0, places] = interest(history.stars, history.liked)[found]
        return row


def _logarithm(scores: Floats) -> Floats:
    """A least-squares score is roughly a probability, but may fall below zero."""
    return np.log(np.maximum(scores, 0) + FLOOR)
