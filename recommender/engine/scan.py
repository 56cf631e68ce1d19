"""One vector's product with every film's."""

import numkong
import numpy as np

from recommender.engine.films import Floats, Ints

EXACT_UP_TO = 5_000
LEVELS = 127
LANES = 64  # rows that do not fill whole vector registers are scanned several times slower


class Scan:
    """Reading the matrix is most of the cost, so a large one is scanned as bytes, and the best rows are then redone.

    Unlike a graph or a tree, a scan needs no building, and any filter or boost can be laid over its result.
    """

    def __init__(self, matrix: Floats) -> None:
        self.matrix = matrix
        self.is_exact = len(matrix) <= EXACT_UP_TO
        if not self.is_exact:
            # The last column is a film's bias. It is much wider than the others, and is kept exact.
            body, self._last = matrix[:, :-1], matrix[:, -1].copy()
            low, high = body.min(0), body.max(0)
            self._middle, self._step = (high + low) / 2, np.maximum(high - low, 1e-6) / (2 * LEVELS)
            self._width = -(-body.shape[1] // LANES) * LANES
            levels = np.zeros((len(body), self._width), np.int8)
            for start in range(0, len(body), 4096):
                part = slice(start, start + 4096)
                levels[part, : body.shape[1]] = np.rint((body[part] - self._middle) / self._step)
            self._packed = numkong.dots_pack(levels, dtype="int8")

    def roughly(self, vector: Floats) -> Floats:
        if self.is_exact:
            return self.matrix @ vector
        weights = vector[:-1] * self._step
        unit = max(float(np.abs(weights).max()), 1e-12) / LEVELS
        levels = np.zeros((1, self._width), np.int8)
        levels[0, : len(weights)] = np.rint(weights / unit)
        products = np.asarray(numkong.dots_packed(levels, self._packed))[0].astype(np.float32)
        products *= unit
        products += self._last * vector[-1] + self._middle @ vector[:-1]
        return products


def best(scores: Floats, count: int) -> Ints:
    """The places of the highest scores, best first, without those that are minus infinity."""
    # The count-th best of any sample is a floor for the count-th best of all, and is much cheaper to find.
    places = _reaching(scores, scores[:: max(1, int((len(scores) / count) ** 0.5))], count)
    places = places[_reaching(scores[places], scores[places], count)]
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def _reaching(scores: Floats, sample: Floats, count: int) -> Ints:
    floor = np.partition(sample, -count)[-count] if len(sample) > count else -np.inf
    return (scores >= floor if floor > -np.inf else scores > floor).nonzero()[0]
