"""Practice sessions made from raters' histories: some clicks, and the films that should follow them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.films import Film, Floats, Ints
from recommender.engine.session import LONGEST, marks
from recommender.engine.vocabulary import Vocabulary, unit
from training.likes import Verdicts

BATCH = 256
MOST_TAGS = 1500
LEAST_CARRIERS = 4
SOFTMAX_WIDTH = 4096
LENGTH_ODDS = 1 / np.arange(2, LONGEST + 2)
WITH_DISLIKES, WITH_TAGS, TAGS_ALONE = 0.15, 0.15, 0.3


class Tags(NamedTuple):
    keys: list[str]
    carried: csr_array  # films by tags

    @classmethod
    def of(cls, films: Sequence[Film], popularity: Floats) -> "Tags":
        """The tags and people with the most liked films."""
        carriers = Counter(key for film in films for key in film.tag_keys)
        reach: Counter[str] = Counter()
        for film, likes in zip(films, np.sqrt(popularity), strict=True):
            reach.update({key: likes for key in film.tag_keys if carriers[key] >= LEAST_CARRIERS})
        keys = [key for key, _ in reach.most_common(MOST_TAGS)] or [""]
        return cls(keys, Vocabulary(dict.fromkeys(keys, 1.0)).rows([film.tag_keys for film in films]).sign())


class Batch(NamedTuple):
    clicks: Ints  # (sessions, LONGEST), the latest last: a film's column, or the number of films plus a tag's
    marks: Floats
    candidates: Ints  # the columns that the softmax runs over
    wanted: Floats  # (sessions, candidates); -1 where the film was clicked
    wanted_tags: Floats


class Sessions:
    def __init__(self, verdicts: Verdicts, tags: Tags, factors: Floats, seed: int) -> None:
        self.verdicts, self.tags, self.rng = verdicts, tags, np.random.default_rng(seed)
        self.films = len(verdicts.rows)
        self.carriers = csr_array(tags.carried.T)
        self.directions = unit(factors)
        self.tag_likes = verdicts.likes @ tags.carried

    def __iter__(self) -> Iterator[Batch]:
        while True:
            yield self.batch()

    def batch(self) -> Batch:
        rng, likes = self.rng, self.verdicts.likes
        raters = rng.integers(len(self.verdicts), size=BATCH)
        lengths = 1 + rng.choice(LONGEST, BATCH, p=LENGTH_ODDS / LENGTH_ODDS.sum())
        lengths = np.minimum(lengths, np.diff(likes.indptr)[raters] // 2) * (rng.random(BATCH) > 0.02)
        clicks = self._draw(likes, np.repeat(raters[:, None], LONGEST, axis=1))
        present = np.arange(LONGEST) >= LONGEST - lengths[:, None]
        liked = np.ones_like(present)
        wanted = likes[raters].toarray()

        def place(sessions: Ints, picks: Ints, verdict: bool) -> None:
            slots = LONGEST - 1 - rng.integers(np.maximum(lengths[sessions], 1))
            clicks[sessions, slots], liked[sessions, slots], present[sessions, slots] = picks, verdict, True

        # Disliking a horror film means that one watches horror, so the ratings alone would teach the opposite.
        sessions = self._some(WITH_DISLIKES, np.diff(self.verdicts.dislikes.indptr)[raters] > 0)
        films = self._draw(self.verdicts.dislikes, raters[sessions])
        place(sessions, films, False)
        wanted[sessions] *= np.exp(-2 * np.maximum(self.directions[films] @ self.directions.T, 0))

        sessions = self._some(WITH_TAGS, np.diff(self.tag_likes.indptr)[raters] > 0)
        tags = self._draw(self.tag_likes, raters[sessions])
        present[sessions[rng.random(len(sessions)) < TAGS_ALONE]] = False
        welcome = rng.random(len(sessions)) < 0.8
        place(sessions[welcome], self.films + tags[welcome], True)
        place(sessions[~welcome], self.films + tags[~welcome], False)
        carries = self.carriers[tags].toarray()
        wanted[sessions] *= np.where(welcome[:, None], 0.3 + 6 * carries, 1 - carries)

        sessions, slots = np.nonzero(present & (clicks < self.films))
        wanted[sessions, clicks[sessions, slots]] = -1
        candidates = self._candidates()
        weights = present.astype(np.float32)
        return Batch(
            clicks,
            marks(liked, clicks >= self.films, weights),
            candidates,
            wanted if len(candidates) == self.films else wanted[:, candidates],
            self.tag_likes[raters].toarray(),
        )

    def _some(self, share: float, able: np.ndarray) -> Ints:
        return np.flatnonzero((self.rng.random(BATCH) < share) & able)

    def _draw(self, matrix: csr_array, rows: Ints) -> Ints:
        """One of the filled columns of each row."""
        return matrix.indices[self.rng.integers(matrix.indptr[rows], matrix.indptr[rows + 1])].astype(np.int64)

    def _candidates(self) -> Ints:
        """The most liked films, and a sample of the others that owes nothing to the answers, so needs no correction."""
        if self.films <= SOFTMAX_WIDTH:
            return np.arange(self.films)
        half = SOFTMAX_WIDTH // 2
        return np.r_[:half, half + self.rng.choice(self.films - half, half, replace=False)]
