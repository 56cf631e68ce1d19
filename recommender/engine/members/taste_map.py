"""The best-known films on a plane, near each other where the same people like them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from recommender.engine.arrays import Floats, Ints

FILE = "taste-map.npz"


class TasteMap(NamedTuple):
    films: Ints  # best known first
    points: Floats  # (films, 2), from 0 to 1

    def save(self, folder: Path) -> None:
        np.savez(folder / FILE, films=self.films, points=self.points)

    @classmethod
    def load(cls, folder: Path) -> "TasteMap":
        with np.load(folder / FILE) as saved:
            return cls(**saved)
