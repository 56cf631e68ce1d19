"""Practice sessions made from raters' histories: some clicks, and the films that should follow them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.arrays import Flags, Floats, Ints, unit
from recommender.engine.content.vocabulary import Vocabulary
from recommender.engine.films import Film
from recommender.engine.sessions.network import LONGEST, marks
from training.sessions.crowd import Crowd
from training.sessions.likes import Verdicts

BATCH = 256
TAG_SESSIONS = 96  # the first so many of a batch teach the tag head
ALWAYS_RANKED, SAMPLED = 1024, 1024  # the films of a batch's softmax
MOST_TAGS = 1000
LEAST_CARRIERS = 4  # films, for a tag to have a vector of its own
LENGTH_ODDS = np.r_[0.05, 1 / np.arange(2, LONGEST + 2)]  # of a session with no like, one, two and so on
WITH_DISLIKES = (0.12, 0.05, 0.02)  # the share of sessions with a first, a second and a third
WITH_TAGS = (0.12, 0.04)
TAGS_ALONE = 0.3  # the share of the sessions with a tag that have no liked film
TAGS_LIKED = 0.8
WITHOUT_TAG, TAG_LIFT = 0.4, 2
"""What a wanted film counts for after a liked tag, and how much more if it carries the tag."""
KIN_PENALTY = 2


class Tags(NamedTuple):
    keys: list[str]
    carried: csr_array  # films by tags

    @classmethod
    def of(cls, films: Sequence[Film], popularity: Floats) -> "Tags":
        """The genres, tags and people with the most liked films."""
        carriers = Counter(key for film in films for key in film.tag_keys)
        reach: Counter[str] = Counter()
        for film, likes in zip(films, np.sqrt(popularity), strict=True):
            reach.update({key: likes for key in film.tag_keys if carriers[key] >= LEAST_CARRIERS})
        # A layer needs at least one output.
        keys = [key for key, _ in reach.most_common(MOST_TAGS)] or [""]
        return cls(keys, Vocabulary(dict.fromkeys(keys, 1.0)).rows([film.tag_keys for film in films]).sign())

    def means(self, rows: Floats) -> Floats:
        """For each tag, the mean over the films that carry it."""
        return self.carried.T @ rows / np.maximum(self.carried.sum(axis=0), 1)[:, None]


class Clicks(NamedTuple):
    """(sessions, LONGEST), the latest last."""

    picks: Ints  # a film's column, or the number of films plus a tag's
    liked: Flags
    present: Flags


class Sessions:
    """Likes are drawn in no order, since the order of a history mostly records a site's own rating screens."""

    def __init__(self, verdicts: Verdicts, tags: Tags, factors: Floats, seed: int) -> None:
        self.verdicts, self.crowd, self.rng = verdicts, Crowd(verdicts, seed), np.random.default_rng(seed)
        self.films = len(verdicts.rows)
        self.carriers = csr_array(tags.carried.T)
        self.directions = unit(factors)
        self.tag_likes = verdicts.likes @ tags.carried

    def __iter__(self) -> Iterator[tuple[np.ndarray, ...]]:
        while True:
            yield self.batch()

    def batch(self) -> tuple[np.ndarray, ...]:
        """What `Trainer.call` takes: clicks, their marks, candidate films, how much each is wanted, and wanted tags.

        A candidate that was clicked is wanted -1.
        """
        raters, candidates = self.rng.integers(len(self.verdicts), size=BATCH), self._candidates()
        clicks = self._likes(raters)
        clicks.present[: round(BATCH * WITH_TAGS[0] * TAGS_ALONE)] = False
        wanted = self.verdicts.likes[raters][:, candidates].toarray()
        # The crowd takes long to ask, so it answers every other session, with twice its share.
        expected = self.crowd.expect(self._clicked_films(clicks)[::2], candidates)
        wanted[::2] += 2 * self.crowd.share * (expected - wanted[::2])

        for share in WITH_TAGS:
            sessions, emphasis = self._add_tags(np.arange(round(BATCH * share)), raters, clicks, candidates)
            wanted[sessions] *= emphasis
        shuffled = self.rng.permutation(BATCH)
        for share in WITH_DISLIKES:
            sessions, emphasis = self._add_dislikes(shuffled[: round(BATCH * share)], raters, clicks, candidates)
            wanted[sessions] *= emphasis

        wanted[self._clicked_films(clicks)[:, candidates].nonzero()] = -1
        click_marks = marks(clicks.liked, clicks.picks >= self.films, clicks.present.astype(np.float32))
        return clicks.picks, click_marks, candidates, wanted, self.tag_likes[raters[:TAG_SESSIONS]].toarray()

    def _clicked_films(self, clicks: Clicks) -> csr_array:
        sessions, slots = np.nonzero(clicks.present & (clicks.picks < self.films))
        cells = sessions, clicks.picks[sessions, slots]
        return csr_array((np.ones(len(slots), np.float32), cells), (BATCH, self.films))

    def _likes(self, raters: Ints) -> Clicks:
        lengths = self.rng.choice(LONGEST + 1, BATCH, p=LENGTH_ODDS / LENGTH_ODDS.sum())
        lengths = np.minimum(lengths, np.diff(self.verdicts.likes.indptr)[raters] // 2)
        picks = self._draw(self.verdicts.likes, np.repeat(raters[:, None], LONGEST, axis=1))
        return Clicks(picks, np.ones(picks.shape, bool), np.arange(LONGEST) >= LONGEST - lengths[:, None])

    def _add_tags(self, sessions: Ints, raters: Ints, clicks: Clicks, candidates: Ints) -> tuple[Ints, Floats]:
        """A liked tag is one that some of the wanted films carry, and those then matter most."""
        sessions = sessions[np.diff(self.tag_likes.indptr)[raters[sessions]] > 0]
        tags, liked = self._draw(self.tag_likes, raters[sessions]), self.rng.random(len(sessions)) < TAGS_LIKED
        self._place(clicks, sessions, self.films + tags, liked)
        carries = self.carriers[tags][:, candidates].toarray()
        return sessions, np.where(liked[:, None], WITHOUT_TAG + TAG_LIFT * carries, 1 - carries)

    def _add_dislikes(self, sessions: Ints, raters: Ints, clicks: Clicks, candidates: Ints) -> tuple[Ints, Floats]:
        """Who dislikes a horror film watches horror, so ratings alone would teach the opposite of what is meant."""
        sessions = sessions[np.diff(self.verdicts.dislikes.indptr)[raters[sessions]] > 0]
        films = self._draw(self.verdicts.dislikes, raters[sessions])
        self._place(clicks, sessions, films, np.zeros(len(films), bool))
        kinship = np.maximum(self.directions[films] @ self.directions[candidates].T, 0)
        return sessions, np.exp(-KIN_PENALTY * kinship)

    def _place(self, clicks: Clicks, sessions: Ints, picks: Ints, liked: Flags) -> None:
        """Add a click anywhere in each of these sessions. Those before it move up to make room."""
        slots = LONGEST - 1 - self.rng.integers(np.minimum(clicks.present[sessions].sum(axis=1) + 1, LONGEST))
        moved = np.arange(LONGEST) + (np.arange(LONGEST) < slots[:, None])
        for part, value in zip(clicks, (picks, liked, np.ones_like(liked)), strict=True):
            part[sessions] = part[sessions[:, None], moved]
            part[sessions, slots] = value

    def _draw(self, matrix: csr_array, rows: Ints) -> Ints:
        """One of the filled columns of each row."""
        return matrix.indices[self.rng.integers(matrix.indptr[rows], matrix.indptr[rows + 1])].astype(np.int64)

    def _candidates(self) -> Ints:
        """The most liked films, and a sample of the others that owes nothing to the answers, so needs no correction."""
        if self.films <= ALWAYS_RANKED + SAMPLED:
            return np.arange(self.films)
        sampled = ALWAYS_RANKED + self.rng.choice(self.films - ALWAYS_RANKED, SAMPLED, replace=False)
        return np.r_[:ALWAYS_RANKED, sampled]
