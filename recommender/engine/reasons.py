"""Why a film is in the list: the pick that did most for its score."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from recommender.engine.cues import Cue, recency
from recommender.engine.films import Floats, Ints
from recommender.engine.shelf import Shelf
from recommender.engine.tags import Kind

WEIGHED = 40


class Reason(NamedTuple):
    kind: Literal["film", "tag", "text", "popular", "new", "catalogue"]
    subject: str  # the title, tag or description that was liked
    traits: tuple[str, ...]  # tags that the film shares with it, or else its own


def explain(shelf: Shelf, rows: Sequence[int], cues: Sequence[Cue]) -> list[Reason]:
    likes = [cue for cue in cues if cue.pick.liked][-WEIGHED:]
    reason = shelf.memo(_reason, 50_000)
    if not likes or not rows:
        return [reason((row, None)) for row in rows]
    gains = _gains(shelf, np.array(rows), likes)
    winners, helped = gains.argmax(1).tolist(), (gains.max(1) > 0).tolist()
    return [reason((row, likes[won] if ok else None)) for row, won, ok in zip(rows, winners, helped, strict=True)]


def _gains(shelf: Shelf, rows: Ints, likes: Sequence[Cue]) -> Floats:
    """(films, likes): how far each like alone lifts each film above a typical one."""
    gains = (shelf.vectors.target[rows] - shelf.typical) @ np.array([cue.pull(shelf) for cue in likes]).T
    for column, cue in enumerate(likes):
        if cue.matches is not None and len(cue.matches):
            places = np.minimum(np.searchsorted(cue.matches, rows), len(cue.matches) - 1)
            boosts = np.broadcast_to(cue.boosts, cue.matches.shape)[places]
            gains[:, column] += np.where(cue.matches[places] == rows, boosts, 0)
    return gains * recency(len(likes))


def _reason(shelf: Shelf, pair: tuple[int, Cue | None]) -> Reason:
    row, cue = pair
    traits = shelf.memo(_traits)
    own = [name for name, kind in traits(row).items() if kind <= Kind.TAG]
    if cue is None:
        count = shelf.counts[row]
        return Reason("popular" if shelf.fame[row] > 0.5 else "catalogue" if count else "new", "", tuple(own[:2]))
    if cue.row is None:
        return Reason(cue.pick.kind, str(cue.pick.value), tuple(name for name in own if name != cue.pick.value)[:2])
    theirs = traits(cue.row)
    return Reason("film", shelf.films[cue.row].title, tuple(name for name in traits(row) if name in theirs)[:2])


def _traits(shelf: Shelf, row: int) -> dict[str, int]:
    """A film's tags and their kinds, the most telling first."""
    tags = shelf.tags
    order: dict[int, int] = {Kind.DIRECTOR: 0, Kind.TAG: 1, Kind.ACTOR: 2, Kind.GENRE: 3}
    numbers = list(tags.of_film[row])
    found = zip(numbers, tags.kinds[numbers].tolist(), strict=True)
    return {tags.names[number]: kind for number, kind in sorted(found, key=lambda tag: order[tag[1]])}
