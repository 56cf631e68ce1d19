"""Placing films that nobody has rated among those that people have."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.content.careers import Careers
from recommender.engine.content.features import Features
from recommender.engine.content.regression import Likeness, Regression
from recommender.engine.films import Film

LIKENESS = Likeness(
    shared={
        "words": 0.8,
        "title": 0.35,
        "genres": 0.8,
        "tags": 0.8,
        "directors": 0.9,
        "lead": 0.35,
        "cast": 0.4,
        "collection": 1.5,
        "language": 0.9,
        "synopsis": 0.2,
        "genre_code": 0.25,
        "era": 0.3,
        "facts": (0.25, 1, 0.15, 0.7, 0.15, 0.2, 8, 1, 0.2),
        "careers": 0.2,
        "other_work": 0.8,
        "age": 0.2,
    },
    near={
        "headline": 0.55,
        "genre_code": 0.1,
        "era": 0.6,
        "facts": (0.6, 2.3, 0.2, 0.7, 0.3, 0, 0, 0, 0.7),
        "careers": (0.35, 0.4, 0.15, 0.1, 0.1, 0.25),
        "other_work": 0.8,
        "age": 0.25,
    },
)
"""Fitted by leave-one-out error on MovieLens-1M and ml-latest-small together, but for the columns that they lack.

A tuple has a weight for each column of its block, as content/features.py and content/careers.py list them.
"""

LEAST_FAME = 0.2
USUAL_VOTES = 1000
FILE, CAREERS, GUESSES = "newcomers.npz", "newcomers-careers.npz", "newcomers-guesses.npz"


def profiles(features: Features, guesses: Floats, story: Floats) -> Floats:
    """What the content tower reads."""
    return np.hstack([guesses, story, *(features[name] for name in ("genre_code", "era", "facts"))], dtype=np.float32)


def standing(fame: Floats) -> Floats:
    """From likes, as a multiple of the usual number, to the scale of a score."""
    return np.log(np.maximum(fame, 0) + LEAST_FAME)


@dataclass(frozen=True)
class Newcomers:
    careers: Careers
    regression: Regression  # to a film's fame, its taste factors and then its vector
    tower: Floats
    usual_query: Floats
    level: float  # the score, under the usual query, of a film whose standing is zero
    votes_weight: float  # votes elsewhere stand in for fame where the rated films had none to learn from

    def place(self, films: Sequence[Film], features: Features, story: Floats) -> tuple[Floats, Floats]:
        """Each film's vector and bias."""
        guessed = self.regression.predict(self.careers.extend(films, features, story), LIKENESS)
        guesses, direct = np.hsplit(guessed, [-len(self.usual_query)])
        vectors = (direct + profiles(features, guesses, story) @ self.tower) / 2
        votes = np.log1p([USUAL_VOTES if film.votes is None else film.votes for film in films]) - np.log1p(USUAL_VOTES)
        # The vector says who would like the film. How many do is guessed apart, so the bias cancels the rest.
        biases = self.level + standing(guesses[:, 0]) + self.votes_weight * votes - vectors @ self.usual_query
        return vectors.astype(np.float32), biases.astype(np.float32)

    def save(self, folder: Path) -> None:
        self.careers.save(folder / CAREERS)
        self.regression.save(folder / GUESSES)
        np.savez(
            folder / FILE,
            tower=self.tower,
            usual_query=self.usual_query,
            level=self.level,
            votes_weight=self.votes_weight,
        )

    @classmethod
    def load(cls, folder: Path) -> "Newcomers":
        with np.load(folder / FILE) as saved:
            return cls(Careers.load(folder / CAREERS), Regression.load(folder / GUESSES), **saved)
