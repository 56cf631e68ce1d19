"""What the raters most like a visitor went on to like: the session network's second teacher.

One rater's likes are a noisy answer to a few clicks. The crowd's is smooth, and costs nothing once it is learned.
"""

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.films import Floats, Ints
from recommender.engine.shelf import softmax
from training.likes import Verdicts, decompose

SHARE = 0.3
MOST_RATERS = 5000
RANK = 96


class Crowd:
    def __init__(self, verdicts: Verdicts, seed: int) -> None:
        sample = verdicts.among(np.random.default_rng(seed).permutation(len(verdicts))[:MOST_RATERS])
        self.share = SHARE * len(sample) / len(verdicts)
        # More raters support finer tastes, and a sharper choice among them.
        size = len(sample) / MOST_RATERS
        self.sharpness = 1.3 * size**0.15
        self.raters, self.films = decompose(sample, round(RANK * size**0.65) + 1, seed)
        expected = np.maximum(self.films @ self.raters.T, 0)
        expected += np.outer(sample.popularity + 0.01, 0.05 * sample.likes.sum(axis=1) / sample.likes.nnz)
        expected /= expected.sum(axis=0)
        self.evidence = np.log(expected, out=expected)  # that a rater's like would be this film

    def expect(self, liked: csr_array, films: Ints) -> Floats:
        """The chance that each session's visitor likes each of the films, by Bayes' rule over the raters."""
        # Likes are not independent, so each further one proves less.
        trust = self.sharpness * np.maximum(liked.sum(axis=1), 1)[:, None] ** -0.35
        return np.maximum(softmax(trust * (liked @ self.evidence)) @ self.raters @ self.films[films].T, 0)
