"""Learning, from the rated films, to guess what ratings would say of an unrated one."""

from collections.abc import Sequence

import numpy as np

from recommender.engine.arrays import Floats
from recommender.engine.content.careers import Careers
from recommender.engine.content.features import Features, take
from recommender.engine.films import Film
from recommender.engine.sessions.newcomers import LIKENESS, Newcomers, profiles, standing
from training.ridge import MOST_ROWS, Ridge
from training.sessions.likes import Verdicts, taste_factors

FACTORS = 48
NOISE = 1.2  # the ridge
VOTES_WEIGHT = 0.3


class Guesser:
    """Everything here has a row for each rated film, most liked first."""

    def __init__(self, films: Sequence[Film], features: Features, story: Floats, verdicts: Verdicts, seed: int) -> None:
        self.anchors = np.arange(min(len(films), MOST_ROWS))
        self.careers = Careers.of(films, features, story)
        self.with_votes = float(np.mean([film.votes is not None for film in films[:MOST_ROWS]]))
        extended = self.careers.extend(films, features, story)
        self.ridge = Ridge(extended, self.anchors, NOISE, LIKENESS)

        # Likes are averaged before their logarithm is taken: a small chance of being a hit is worth a high place.
        self.fame = verdicts.popularity / verdicts.popularity[self.anchors].mean()
        self.factors = taste_factors(verdicts, FACTORS, seed)
        self.values = np.c_[self.fame, self.factors]
        regression, honest = self.ridge.fit(self.values[self.anchors])
        others = regression.predict(take(extended, slice(len(self.anchors), None)), LIKENESS)
        self.profiles = profiles(features, np.vstack([honest, others]), story)

    def newcomers(self, vectors: Floats, biases: Floats, tower: Floats, usual_query: Floats) -> Newcomers:
        regression, _ = self.ridge.fit(np.c_[self.values, vectors][self.anchors])
        level = float(np.average(vectors @ usual_query + biases - standing(self.fame), weights=self.fame))
        return Newcomers(self.careers, regression, tower, usual_query, level, VOTES_WEIGHT * (1 - self.with_votes))
