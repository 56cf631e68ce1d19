"""Short vectors that are near where two films' content is alike."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, unit
from recommender.engine.content.features import Features

FILE = "stories.npz"
WIDTH = 64
WEIGHTS = {"synopsis": 1.0, "headline": 0.6, "genre_code": 0.55, "era": 0.25}


def plain_story(features: Features) -> Floats:
    return np.hstack([features[name] * np.float32(weight) for name, weight in WEIGHTS.items()])


class Stories(NamedTuple):
    """The principal components of the catalogue's dense features."""

    centre: Floats
    axes: Floats

    def __call__(self, features: Features) -> Floats:
        plain = plain_story(features)
        # What is unknown about a film stays at zero, the average, where it makes no two films alike.
        return unit((plain - self.centre * (plain != 0)) @ self.axes)

    def save(self, folder: Path) -> None:
        np.savez(folder / FILE, centre=self.centre, axes=self.axes)

    @classmethod
    def load(cls, folder: Path) -> "Stories":
        with np.load(folder / FILE) as saved:
            return cls(**saved)
