"""The trained session network at click time."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from recommender.engine.arrays import Flags, Floats
from recommender.engine.graphs import Graph

GRAPH = "session.onnx"
MEMORY = 5
"""The LSTM reads this many of the latest clicks in order. Earlier ones reach the network through the pooled sums."""

LONGEST = 20
"""The most clicks in a training session. A longer one is pooled as if it were this long."""

FADE = 0.15

Kinds = tuple[tuple[bool, bool], ...]
"""Of each click, whether it is a like and whether it is of a tag."""


@lru_cache(maxsize=256)
def recency(count: int) -> Floats:
    """A weight for each of so many clicks, oldest first, averaging one."""
    age = np.arange(count, dtype=np.float32)[::-1]
    weights = (1 + age) ** -FADE * 0.98**age
    return (weights * min(count, LONGEST) / max(weights.sum(), 1)).astype(np.float32)


def marks(liked: Flags, is_tag: Flags, weights: Floats) -> Floats:
    """What the network is told of each click beside its vector: its weight as a like, as a dislike and as a tag."""
    return np.stack([weights * liked, weights * ~liked, weights * is_tag], axis=-1, dtype=np.float32)


class SessionNetwork:
    def __init__(self, folder: Path) -> None:
        self.graph = Graph(folder / GRAPH)

    def __call__(self, vectors: Floats, kinds: Kinds) -> tuple[Floats, Floats]:
        """The query vector, and the log-probability of each tag."""
        query, tags = self.graph(vectors=_padded(vectors), marks=_padded_marks(kinds))
        return query[0], tags[0]


@lru_cache(maxsize=256)
def _padded_marks(kinds: Kinds) -> Floats:
    liked, is_tag = np.array(kinds, bool).reshape(-1, 2).T
    return _padded(marks(liked, is_tag, recency(len(kinds))))


def _padded(clicks: Floats) -> Floats:
    """A batch of one session, with empty clicks in front if it is shorter than the LSTM's memory."""
    batch = np.zeros((1, max(len(clicks), MEMORY), clicks.shape[1]), np.float32)
    batch[0, batch.shape[1] - len(clicks) :] = clicks
    return batch
