"""How much the plain likeness of stories, and of skip-gram vectors, adds to the session network."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from recommender.engine.arrays import Floats, Ints
from recommender.engine.sessions.network import LONGEST, marks
from training.evaluation.findings import DISCOUNT, TOP, ndcg
from training.sessions.likes import Verdicts

SESSIONS = 1000
LENGTHS = (1, 3, 5, 10)
MOST_FILMS = 4096
LEAST_GAIN = 0.001
MOST_WEIGHT = 4
RULED_OUT = np.float32(-50)  # the score of a film that was clicked


class Quiz(NamedTuple):
    """Sessions of likes by raters whom training has not seen."""

    clicks: Ints
    weights: Floats  # zero where there is no click
    wanted: Floats  # their other likes among the first `MOST_FILMS`; -1 where the film was clicked

    @classmethod
    def of(cls, verdicts: Verdicts, seed: int) -> "Quiz":
        rng = np.random.default_rng(seed)
        likes = verdicts.likes[np.resize(np.arange(len(verdicts)), SESSIONS)]
        clicks, weights = np.zeros((SESSIONS, LONGEST), np.int64), np.zeros((SESSIONS, LONGEST), np.float32)
        wanted = likes[:, :MOST_FILMS].toarray()
        for session, films in enumerate(np.split(likes.indices, likes.indptr[1:-1])):
            picked = rng.permutation(films)[: min(rng.choice(LENGTHS), len(films) // 2)]
            clicks[session, -len(picked) :], weights[session, -len(picked) :] = picked, 1
            wanted[session, picked[picked < MOST_FILMS]] = -1
        return cls(clicks, weights, wanted)

    @property
    def marks(self) -> Floats:
        return marks(self.weights > 0, self.weights < 0, self.weights)

    def likeness(self, vectors: Floats) -> Floats:
        """Each film's score if these vectors alone were to rank."""
        pooled = np.einsum("st,stv->sv", self.weights, vectors[self.clicks])
        return pooled / np.sqrt(self.weights.sum(axis=1, keepdims=True)) @ vectors[:MOST_FILMS].T

    def loss(self, scores: Floats) -> float:
        log_probabilities = log_softmax(np.where(self.wanted < 0, RULED_OUT, scores), axis=1)
        return -float(log_probabilities[self.wanted > 0].mean(dtype=float))

    def ndcg(self, scores: Floats) -> float:
        top = np.argsort(np.where(self.wanted < 0, np.inf, -scores), axis=1)[:, :TOP]
        likes = self.wanted > 0
        return ndcg(np.take_along_axis(likes, top, axis=1) @ DISCOUNT, likes.sum(axis=1))


def fit_blend(quiz: Quiz, scores: Floats, parts: Mapping[str, Floats]) -> dict[str, float]:
    """A weight for each part's scores. One that lowers the loss by less than `LEAST_GAIN` gets none."""
    blend = {}
    for name, added in parts.items():
        weight = _best_weight(quiz, scores, added)
        earned = quiz.loss(scores) - quiz.loss(scores + weight * added) >= LEAST_GAIN
        blend[name] = weight if earned else 0.0
        scores = scores + blend[name] * added
    return blend


def _best_weight(quiz: Quiz, scores: Floats, added: Floats) -> float:
    found = minimize_scalar(
        lambda weight: quiz.loss(scores + float(weight) * added), bounds=(0, MOST_WEIGHT), options={"xatol": 0.02}
    )
    return round(float(found.x), 2)
