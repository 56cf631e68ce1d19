"""What a release learned from ratings, or makes do with where there were too few."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from recommender.engine.content import Features, take
from recommender.engine.films import Film, Floats
from recommender.engine.model import Click, Query
from recommender.engine.regression import Regression
from recommender.engine.session import SessionNetwork, marks

LEARNED, COUNTED, GUESSES = "learned.npz", "counted.npz", "guesses.npz"


class Placed(NamedTuple):
    target: Floats
    source: Floats
    company: Floats


def profiles(features: Features, guesses: Floats, story: Floats) -> Floats:
    """What the content tower reads."""
    dense = [features[name] for name in ("genre_code", "era", "facts")]
    return np.hstack([guesses, story, *dense, np.ones((len(story), 1))], dtype=np.float32)


class Learned:
    def __init__(self, folder: Path) -> None:
        with np.load(folder / LEARNED) as saved:
            self.rated = Placed(saved["target"], saved["source"], saved["company"])
            self.row_of = {film: row for row, film in enumerate(saved["films"].tolist())}
            self.tags: list[str] = saved["tags"].tolist()
            self.tag_sources = dict(zip(self.tags, saved["tag_sources"], strict=True))
            self.tower = saved["tower"]
        self.width = self.rated.source.shape[1]
        self.regression = Regression.load(folder / GUESSES)
        self.network = SessionNetwork(folder)

    def place(self, films: Sequence[Film], features: Features, story: Floats) -> Placed:
        rows = np.array([self.row_of.get(film.id, -1) for film in films], np.int64)
        placed = Placed(*(part[rows] for part in self.rated))
        new = np.flatnonzero(rows < 0)
        unrated = take(features, new)
        width = self.width
        guessed = self.regression.predict(unrated)
        guesses, direct = np.hsplit(guessed, [-2 * width - 1])
        towered = profiles(unrated, guesses, story[new]) @ self.tower
        placed.source[new] = (towered[:, :width] + direct[:, :width]) / 2
        placed.target[new] = direct[:, width:]
        placed.company[new] = 0
        return placed

    def query(self, clicks: Sequence[Click], sources: Floats, weights: Floats) -> Query:
        for source, click in zip(sources, clicks, strict=True):
            if click.tag in self.tag_sources:
                source[:] = self.tag_sources[click.tag]
        liked = np.array([click.liked for click in clicks], bool)
        is_tag = np.array([click.film is None for click in clicks], bool)
        vector, tags = self.network(sources, marks(liked, is_tag, weights))
        return Query(np.append(vector, np.float32(1)), tags)


class Counted:
    """With too few raters to learn tastes from, ratings say only how well liked each film is."""

    tags: Sequence[str] = ()
    width = 0

    def __init__(self, folder: Path) -> None:
        with np.load(folder / COUNTED) as saved:
            self.likes = dict(zip(saved["films"].tolist(), saved["likes"].tolist(), strict=True))

    def place(self, films: Sequence[Film], features: Features, story: Floats) -> Placed:
        standing = [
            1 + np.log1p(self.likes.get(film.id, 0)) / 2 + np.log1p(film.votes or 0) / 4 + ((film.rating or 6) - 6) / 3
            for film in films
        ]
        nothing = np.zeros((len(films), 0), np.float32)
        return Placed(np.array(standing, np.float32)[:, None], nothing, nothing)

    def query(self, clicks: Sequence[Click], sources: Floats, weights: Floats) -> Query:
        return Query(np.ones(1, np.float32), np.zeros(0, np.float32))
