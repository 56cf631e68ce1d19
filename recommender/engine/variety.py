"""From the best-scoring films to a list that a person wants to read.

The list is laid a page at a time, so that a longer one always begins with the shorter one.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from recommender.engine.columns import NONE
from recommender.engine.cues import Cue
from recommender.engine.films import Floats, Ints
from recommender.engine.request import PAGE
from recommender.engine.scoring import Scores
from recommender.engine.shelf import Shelf
from recommender.engine.tags import Kind

POOL = 3 * PAGE
SAME_COLLECTION, SAME_DIRECTOR = 0.5, 0.25
MOST_OF_A_COLLECTION, MOST_OF_A_DIRECTOR = 2, 3
OVER_THE_LIMIT = 100.0
NEW_FILM_PLACES = (10, 17, 22)
NEW_FILM_REACH = 4.0


def vary(scores: Scores, cues: Sequence[Cue], limit: int, opening: bool) -> list[int]:
    """`opening` is the first screen, which spreads over genres and decades because nothing is known yet."""
    shelf, pool = scores.shelf, POOL * (3 if opening else 1)
    rows, values = _hold_back_sequels(scores, *scores.top(pool + limit // PAGE * PAGE * 2))
    newcomers = list(zip(*(part.tolist() for part in scores.top(limit // 4 + 4, shelf.unrated)), strict=True))
    wants_director = any(cue.pick.liked and cue.tag and shelf.tags.kinds[cue.tag] == Kind.DIRECTOR for cue in cues)
    chosen: dict[int, None] = {}
    while len(chosen) < limit and len(rows):
        page = _Page(scores, rows[:pool], values[:pool], opening, wants_director)
        page.fill(chosen, [] if opening else newcomers)
        if len(chosen) < limit:
            left = ~np.isin(rows, list(chosen))
            rows, values = rows[left], values[left]
    return list(chosen)[:limit]


def _hold_back_sequels(scores: Scores, rows: Ints, values: Floats) -> tuple[Ints, Floats]:
    """A sequel brings its unseen first film with it, so it is worth only what the two are worth together."""
    openers = scores.shelf.columns.opener[rows]
    sequels = np.flatnonzero(openers != NONE)
    if len(sequels):
        first = scores.exactly(openers[sequels])
        values[sequels] = np.where(
            first > -np.inf, np.minimum((first + values[sequels]) / 2, values[sequels]), values[sequels]
        )
    return rows, values


class _Page:
    """Takes the best film again and again, each time lowering those that resemble it."""

    def __init__(self, scores: Scores, rows: Ints, values: Floats, opening: bool, wants_director: bool) -> None:
        self.scores, self.columns = scores, scores.shelf.columns
        self.rows, self.values = rows.tolist(), values.copy()
        self.places = {row: place for place, row in enumerate(self.rows)}
        self.rules = [(self.columns.collection, self.columns.collection[rows], SAME_COLLECTION, MOST_OF_A_COLLECTION)]
        if not wants_director:
            self.rules.append((self.columns.director, self.columns.director[rows], SAME_DIRECTOR, MOST_OF_A_DIRECTOR))
        self.taken: Counter[tuple[int, int]] = Counter()
        self.likeness = _opening_likeness(scores.shelf, rows) if opening else None

    def fill(self, chosen: dict[int, None], newcomers: list[tuple[int, float]]) -> None:
        shelf = self.scores.shelf
        owed = min(len(NEW_FILM_PLACES), max(1, round(PAGE * len(shelf.unrated) / len(shelf))))
        new_so_far = 0
        for position in range(PAGE):
            place = int(self.values.argmax())
            if self.values[place] == -np.inf:
                return
            row = self.rows[place]
            if position in NEW_FILM_PLACES[:owed] and new_so_far <= NEW_FILM_PLACES.index(position):
                # Nobody can come to like a film that is never shown, so the best fitting unrated ones get a place.
                reach = float(self.values[place]) - NEW_FILM_REACH
                row = next((new for new, value in newcomers if new not in chosen and value > reach), row)
            opener = int(self.columns.opener[row])
            if opener != NONE and opener not in chosen and self.scores.offsets[opener] > -np.inf:
                row = opener
            chosen[row] = None
            new_so_far += not shelf.counts[row]
            self._lower_kin(row)

    def _lower_kin(self, row: int) -> None:
        if (place := self.places.get(row)) is not None:
            self.values[place] = -np.inf
            if self.likeness is not None:
                self.values -= self.likeness[place]
        for rule, (column, in_pool, penalty, most) in enumerate(self.rules):
            if (group := int(column[row])) != NONE:
                self.taken[rule, group] += 1
                self.values[in_pool == group] -= OVER_THE_LIMIT if self.taken[rule, group] >= most else penalty


def _opening_likeness(shelf: Shelf, rows: Ints) -> Floats:
    films = [shelf.films[row] for row in rows]
    genres = np.array([[genre in film.genres for genre in shelf.genres[:40]] for film in films], np.float32)
    genres /= np.maximum(np.linalg.norm(genres, axis=1, keepdims=True), 1)
    decades, collections = shelf.columns.year[rows] // 10, shelf.columns.collection[rows]
    same_collection = (collections[:, None] == collections) & (collections != NONE)
    return 0.3 * (genres @ genres.T) ** 2 + np.float32(0.15) * (decades[:, None] == decades) + 2 * same_collection
