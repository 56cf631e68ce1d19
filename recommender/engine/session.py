"""The trained session network at click time."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from recommender.engine.films import Flags, Floats
from recommender.engine.graphs import Graph

MEMORY = 6
"""The LSTM reads this many of the latest clicks in order. Earlier ones reach the network through the pooled sums."""

LONGEST = 20
"""The most clicks in a training session. A longer one is pooled as if it were this long."""


def recency(count: int) -> Floats:
    """A weight for each of so many clicks, oldest first, averaging one."""
    age = np.arange(count, dtype=np.float32)[::-1]
    weights = (1 + age) ** -0.25 * 0.98**age
    return weights * (min(count, LONGEST) / max(weights.sum(), 1))


def marks(liked: Flags, is_tag: Flags, weights: Floats) -> Floats:
    """What the network is told of each click beside its vector: its weight as a like, as a dislike and as a tag."""
    return np.stack([weights * liked, weights * ~liked, weights * is_tag], axis=-1, dtype=np.float32)


class SessionNetwork:
    def __init__(self, folder: Path) -> None:
        self.graph = Graph(folder / "session.onnx")

    def __call__(self, sources: Floats, click_marks: Floats) -> Sequence[Floats]:
        """The query vector, and the log-probability of each tag."""
        padding = ((max(MEMORY - len(sources), 0), 0), (0, 0))
        query, tags = self.graph(sources=np.pad(sources, padding)[None], marks=np.pad(click_marks, padding)[None])
        return query[0], tags[0]
