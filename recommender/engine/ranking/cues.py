"""Picks, looked up on a shelf."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.index.shelf import Shelf
from recommender.engine.model import Click
from recommender.engine.names import tag_key
from recommender.engine.request import Pick

TAG_SAMPLE = 200
TEXT_MATCHES = 400
TEXT_BOOST = 7.0


@dataclass(slots=True, eq=False)
class Cue:
    """One pick: what the model reads of it, and the films that it speaks of directly."""

    pick: Pick
    click: Click
    row: int | None = None
    tag: int | None = None
    matches: Ints | None = None  # rows in ascending order
    boosts: Floats | float = 0  # what a like adds to their scores, and a dislike takes away
    _pulls: dict[float, Floats] = field(default_factory=dict)

    def pull(self, shelf: Shelf, discovery: float) -> Floats:
        """How this pick alone moves the model's query."""
        if discovery not in self._pulls:
            self._pulls[discovery] = shelf.model.query([self.click]).at(discovery) - shelf.blank.vector
        return self._pulls[discovery]


def cues_of(shelf: Shelf, picks: Sequence[Pick]) -> list[Cue]:
    """Picks of films and tags that have left the catalogue are passed over."""
    look_up = shelf.memo(_look_up)
    return [cue for pick in picks if (cue := look_up(pick))]


def _look_up(shelf: Shelf, pick: Pick) -> Cue | None:
    return {"film": _film, "tag": _tag, "text": _text}[pick.kind](shelf, pick)


def _film(shelf: Shelf, pick: Pick) -> Cue | None:
    if (row := shelf.find(pick.value)) is None:
        return None
    return Cue(pick, Click(pick.liked, shelf.vectors.source[row], film=int(pick.value)), row=row)


def _tag(shelf: Shelf, pick: Pick) -> Cue | None:
    if (number := shelf.tags.find(str(pick.value))) is None:
        return None
    rows = shelf.tags.rows(number)
    best_known = rows[np.argsort(-shelf.prior[rows])[:TAG_SAMPLE]]
    click = Click(pick.liked, shelf.vectors.source[best_known].mean(0), tag=tag_key(shelf.tags.names[number]))
    # The rarer the tag, the further its films have to climb, and the more surely they are what was meant.
    boost = min(2.0 + 0.6 * float(shelf.tags.rarity[number]), 5.0)
    return Cue(pick, click, tag=number, matches=rows, boosts=boost)


def _text(shelf: Shelf, pick: Pick) -> Cue:
    described = shelf.model.describe(str(pick.value))
    likeness = shelf.vectors.story @ described.story[0]
    rows = np.sort(np.argsort(-likeness)[: min(TEXT_MATCHES, len(shelf) // 4 + 1)])
    above = likeness[rows] - likeness[rows].min(initial=1)
    boosts = TEXT_BOOST * above / above.max(initial=1e-6)
    return Cue(pick, Click(pick.liked, described.source[0]), matches=rows, boosts=boosts)
