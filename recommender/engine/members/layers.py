"""The last three layers of the rating network, of which each member has a copy of their own."""

from typing import Any, NamedTuple

import numpy as np

from recommender.engine.arrays import Floats

FEATURES, FIRST, SECOND = 96, 32, 16
BASIS = FEATURES + SECOND
SHAPES = ((FEATURES, FIRST), (FIRST, SECOND), (BASIS, 2))
LEAST_STARS, MOST_STARS = 0.5, 5.0
CHUNK = 512  # films; so few stay in the processor's cache from layer to layer


class Layers(NamedTuple):
    """Kernels only: the first feature is always one, and serves as the bias."""

    first: Floats
    second: Floats
    heads: Floats  # a column for stars, and one for the log-odds of a like

    def basis(self, features: Any, ops: Any = np) -> Any:
        """What the heads read. With `keras.ops`, features and kernels may be tensors stacked by member."""
        return ops.concatenate([features, self._hidden(features, ops)], axis=-1)

    def _hidden(self, features: Any, ops: Any) -> Any:
        return ops.maximum(ops.maximum(features @ self.first, 0) @ self.second, 0)

    def outputs(self, features: Floats) -> Floats:
        """Unclipped stars and the log-odds of a like: (2, films)."""
        return (features @ self.heads[:FEATURES] + self._hidden(features, np) @ self.heads[FEATURES:]).T

    def predict(self, features: Floats) -> tuple[Floats, Floats]:
        """Stars, and the probability of a like."""
        stars, odds = self.outputs(features)
        chance = 0.5 + 0.5 * np.tanh(odds / 2)  # the logistic function, in a form that cannot overflow
        return stars.clip(LEAST_STARS, MOST_STARS), chance

    def liking(self, features: Floats) -> Floats:
        """The log-probability of a like."""
        parts = np.split(features, range(CHUNK, len(features), CHUNK))
        odds = np.concatenate([self.outputs(part)[1] for part in parts])
        return np.minimum(odds, 0) - np.log1p(np.exp(-np.abs(odds)))

    def pack(self) -> bytes:
        return np.concatenate(self, axis=None, dtype="<f4").tobytes()

    @classmethod
    def unpack(cls, packed: bytes) -> "Layers":
        ends = np.cumsum([rows * columns for rows, columns in SHAPES])
        return cls._make(map(np.reshape, np.split(np.frombuffer(packed, "<f4"), ends[:-1]), SHAPES))


class Prior(NamedTuple):
    """How people's heads differ from the base, as learned from the training raters."""

    leaning: Floats  # (FEATURES, BASIS): from the mean features of what someone chose to rate, to their likely change
    precision: Floats  # (BASIS, BASIS): how hard a change of the star head is pulled to that, in ratings' worth
    gain: Floats  # the log-odds of a like that one star more is worth
    calibration: Floats  # the scale and shift that make a tuned like head's probabilities true
