"""What the raters most like a visitor went on to like: the session network's second teacher.

One rater's likes are a noisy answer to a few clicks. The crowd's is smooth, and costs nothing once it is learned.
"""

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.arrays import Floats, Ints, softmax
from training.sessions.likes import Verdicts, decompose

SHARE = 0.3
"""Of a practice session's answer. It shrinks where the crowd is only a sample of the raters."""
MOST_RATERS = 5000
RANK, SHARPNESS = 96, 1.3  # of a crowd of `MOST_RATERS`
CHANCE_LIKES = 0.05
"""Some likes follow popularity and not taste, so no one click rules a rater out."""


class Crowd:
    def __init__(self, verdicts: Verdicts, seed: int) -> None:
        sample = verdicts.among(np.random.default_rng(seed).permutation(len(verdicts))[:MOST_RATERS])
        self.share = SHARE * len(sample) / len(verdicts)
        # More raters support finer tastes, and a sharper choice among them.
        size = len(sample) / MOST_RATERS
        self.sharpness = SHARPNESS * size**0.15
        self.raters, self.films = decompose(sample, round(RANK * size**0.65) + 1, seed)
        expected = np.maximum(self.films @ self.raters.T, 0)
        expected += np.outer(sample.popularity + 0.01, CHANCE_LIKES * sample.likes.sum(axis=1) / sample.likes.nnz)
        expected /= expected.sum(axis=0)
        self.evidence = np.log(expected, out=expected)  # that a rater's like would be this film

    def expect(self, liked: csr_array, films: Ints) -> Floats:
        """The chance that each session's visitor likes each of the films, by Bayes' rule over the raters."""
        # Likes are not independent, so each further one proves less.
        trust = self.sharpness * np.maximum(liked.sum(axis=1), 1)[:, None] ** -0.35
        kinship = softmax(trust * (liked @ self.evidence))  # sessions by raters
        return np.maximum(kinship @ self.raters @ self.films[films].T, 0)
