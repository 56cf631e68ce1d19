"""Which films go with a whole history: the collaborative autoencoder, and a linear one (EASE) beside it."""

from functools import cached_property
from pathlib import Path

import numpy as np

from recommender.engine.films import Flags, Floats, History, Ints
from recommender.engine.graphs import Graph
from recommender.engine.rating import look_up

AFFINITY, AUTOENCODER = "affinity.npz", "autoencoder.onnx"
FLOOR = 0.005


def interest(stars: Floats, liked: Flags) -> Floats:
    """Watching a film shows interest in its kind even if it then disappoints. A thumb down shows none."""
    return (0.625 * (liked | np.isfinite(stars)) * (1 + liked)).astype(np.float32)


def linear_signal(scores: Floats) -> Floats:
    """EASE's scores are roughly probabilities."""
    return np.log(np.maximum(scores, 0) + np.float32(FLOOR))


class Affinity:
    """It covers the most rated `films`, and carries its scores over to the rest by their features."""

    def __init__(self, folder: Path) -> None:
        self.autoencoder = Graph(folder / AUTOENCODER)
        self._path = folder / AFFINITY

    @cached_property
    def _saved(self) -> dict[str, np.ndarray]:
        with np.load(self._path) as saved:
            return dict(saved)

    @property
    def like_weight(self) -> float:
        """The weight that the log-probability of a like has earned beside `scores`."""
        return float(self._saved["blend"][2])

    def scores(self, history: History, films: Ints, features: Floats) -> Floats:
        saved, row = self._saved, self._row(history)
        rated = np.flatnonzero(row)
        deep, linear = self.autoencoder(history=row[None])[0][0], row[rated] @ saved["linear"][rated].astype(np.float32)
        covered = saved["blend"][0] * deep + saved["blend"][1] * linear_signal(linear)
        scores = features @ (saved["spread"] @ covered)
        found, places = look_up(saved["films"], films)
        scores[found] = covered[places]
        return scores

    def latent(self, history: History) -> Floats:
        """The history in the autoencoder's middle layer, where like tastes lie together."""
        return self.autoencoder(history=self._row(history)[None])[1][0]

    def _row(self, history: History) -> Floats:
        row = np.zeros(len(self._saved["films"]), np.float32)
        found, places = look_up(self._saved["films"], history.films)
        row[places] = interest(history.stars, history.liked)[found]
        return row
