"""The films nearest to one film."""

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.index.scan import best
from recommender.engine.index.shelf import Shelf

FAME_WEIGHT = 0.15


def similar_story(shelf: Shelf, row: int, count: int) -> Ints:
    return _nearest(shelf, shelf.vectors.story, row, count)


def also_liked(shelf: Shelf, row: int, count: int) -> Ints:
    """Empty for a film that too few people have rated."""
    return _nearest(shelf, shelf.vectors.company, row, count)


def _nearest(shelf: Shelf, vectors: Floats, row: int, count: int) -> Ints:
    likeness = vectors @ vectors[row]
    # Among near equals, a film that people know is the more useful neighbour.
    scores = np.where(likeness > 0, likeness + FAME_WEIGHT * shelf.fame, -np.inf)
    scores[row] = -np.inf
    return best(scores, count)
