"""One vector's product with every film's."""

import numkong
import numpy as np

from recommender.engine.films import Floats, Ints

EXACT_UP_TO = 5_000
LEVELS = 127


class Scan:
    """Reading the matrix is most of the cost, so a large one is scanned as bytes, and the best rows are then redone.

    Unlike a graph or a tree, a scan needs no building, and any filter or boost can be laid over its result.
    """

    def __init__(self, matrix: Floats) -> None:
        self.matrix = matrix
        self.is_exact = len(matrix) <= EXACT_UP_TO
        if not self.is_exact:
            low, high = matrix.min(0), matrix.max(0)
            self._middle = (high + low) / 2
            self._step = np.maximum(high - low, 1e-6) / (2 * LEVELS)
            self._bytes = np.empty(matrix.shape, np.int8)
            for start in range(0, len(matrix), 4096):
                part = slice(start, start + 4096)
                self._bytes[part] = np.rint((matrix[part] - self._middle) / self._step)

    def roughly(self, vector: Floats) -> Floats:
        if self.is_exact:
            return self.matrix @ vector
        weights = vector * self._step
        unit = max(float(np.abs(weights).max()), 1e-12) / LEVELS
        products = np.empty((1, len(self.matrix)), np.float32)
        numkong.cdist(np.rint(weights / unit).astype(np.int8)[None], self._bytes, "dot", out=products)
        products *= unit
        products += self._middle @ vector
        return products[0]


def best(scores: Floats, count: int) -> Ints:
    """The places of the highest scores, best first, without those that are minus infinity."""
    # The count-th best of any sample is a floor for the count-th best of all, and is much cheaper to find.
    places = _reaching(scores, scores[:: max(1, int((len(scores) / count) ** 0.5))], count)
    places = places[_reaching(scores[places], scores[places], count)]
    return places[np.argsort(-scores[places], kind="stable")[:count]]


def _reaching(scores: Floats, sample: Floats, count: int) -> Ints:
    floor = np.partition(sample, -count)[-count] if len(sample) > count else -np.inf
    return (scores >= floor if floor > -np.inf else scores > floor).nonzero()[0]
