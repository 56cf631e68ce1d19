"""From the best-scoring films to a list that a person wants to read.

The list is laid a page at a time, so that a longer one always begins with the shorter one.
"""

import heapq
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from recommender.engine.columns import NONE
from recommender.engine.cues import Cue
from recommender.engine.films import Floats, Ints
from recommender.engine.request import PAGE
from recommender.engine.scoring import Scores
from recommender.engine.shelf import Shelf
from recommender.engine.tags import Kind

POOL = 3 * PAGE
OVER_THE_LIMIT = 100.0
NEW_FILM_PLACES = (10, 17, 22)
NEW_FILM_REACH = 4.0

Scored = list[tuple[int, float]]


class Group(NamedTuple):
    """Films that are alike in one way. Each of them on a page lowers the others, and `most` of them is enough."""

    name: Hashable
    penalty: float
    most: int = PAGE


def vary(scores: Scores, cues: Sequence[Cue], limit: int, opening: bool) -> list[int]:
    """`opening` is the first screen, which spreads over genres and decades because nothing is known yet."""
    shelf, pages = scores.shelf, -(-limit // PAGE)
    if opening:
        pool, groups_of, newcomers = 3 * POOL, shelf.memo(_opening_groups), []
    else:
        liked_kinds = [shelf.tags.kinds[cue.tag] for cue in cues if cue.tag is not None and cue.pick.liked]
        pool, groups_of = POOL, shelf.memo(_collection if Kind.DIRECTOR in liked_kinds else _kin)
        newcomers = _paired(*scores.top(pages * (len(NEW_FILM_PLACES) + 2), shelf.unrated))
    waiting = _hold_back_sequels(scores, *scores.top(pool + (pages - 1) * PAGE))
    chosen: dict[int, None] = {}
    for _ in range(pages):
        page = _Page([each for each in waiting if each[0] not in chosen][:pool], groups_of)
        _fill(page, chosen, newcomers, scores)
    return list(chosen)[:limit]


class _Page:
    """Offers the best film again and again, as those that resemble the films taken so far sink."""

    def __init__(self, pool: Scored, groups_of: Callable[[int], tuple[Group, ...]]) -> None:
        self._groups_of = groups_of
        self._heap = [(-value, row, value) for row, value in pool]
        heapq.heapify(self._heap)
        self._taken: dict[Hashable, int] = {}

    def best(self, chosen: dict[int, None]) -> tuple[int, float] | None:
        # Scores only fall, so a film need not be scored again until it reaches the top of the heap.
        while self._heap:
            cost, row, value = self._heap[0]
            if row in chosen:
                heapq.heappop(self._heap)
                continue
            lowered = value
            for name, penalty, most in self._groups_of(row):
                if count := self._taken.get(name):
                    lowered -= count * (OVER_THE_LIMIT if count >= most else penalty)
            if lowered == -cost:
                return row, lowered
            heapq.heapreplace(self._heap, (-lowered, row, value))
        return None

    def take(self, row: int) -> None:
        for group in self._groups_of(row):
            self._taken[group.name] = self._taken.get(group.name, 0) + 1


def _fill(page: _Page, chosen: dict[int, None], newcomers: Scored, scores: Scores) -> None:
    shelf = scores.shelf
    new_places = NEW_FILM_PLACES[: 1 + len(NEW_FILM_PLACES) * len(shelf.unrated) // max(len(shelf), 1)]
    new_so_far = 0
    for position in range(PAGE):
        if (best := page.best(chosen)) is None:
            return
        row, value = best
        if position in new_places and new_so_far <= new_places.index(position):
            # Nobody can come to like a film that is never shown, so the best fitting unrated ones get a place.
            row = next((new for new, own in newcomers if new not in chosen and own > value - NEW_FILM_REACH), row)
        opener = shelf.columns.opener.item(row)
        if opener != NONE and opener not in chosen and scores.offsets[opener] > -np.inf:
            row = opener
        chosen[row] = None
        page.take(row)
        new_so_far += not shelf.counts.item(row)


def _hold_back_sequels(scores: Scores, rows: Ints, values: Floats) -> Scored:
    """A sequel brings its unseen first film with it, so it is worth no more than the two are together."""
    openers = scores.shelf.columns.opener[rows]
    if len(sequels := (openers != NONE).nonzero()[0]):
        first, own = scores.exactly(openers[sequels]), values[sequels]
        values[sequels] = np.where((first > -np.inf) & (first < own), (first + own) / 2, own)
    return _paired(rows, values)


def _paired(rows: Ints, values: Floats) -> Scored:
    return list(zip(rows.tolist(), values.tolist(), strict=True))


def _collection(shelf: Shelf, row: int) -> tuple[Group, ...]:
    name = shelf.films[row].collection.casefold()
    return (Group(f"collection {name}", penalty=0.5, most=2),) if name else ()


def _kin(shelf: Shelf, row: int) -> tuple[Group, ...]:
    directors = (Group(f"director {name}", penalty=0.25, most=3) for name in shelf.films[row].directors[:2])
    return (*_collection(shelf, row), *directors)


def _opening_groups(shelf: Shelf, row: int) -> tuple[Group, ...]:
    film = shelf.films[row]
    genres = (Group(genre, penalty=0.25 / len(film.genres)) for genre in film.genres)
    kin = (group._replace(most=group.most - 1) for group in _kin(shelf, row))
    return (*kin, *genres, Group((film.year or 0) // 10, penalty=0.15))
