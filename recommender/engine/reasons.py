"""Why a film is in the list: the pick that did most for its score."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from recommender.engine.cues import Cue, recency
from recommender.engine.films import Floats, Ints
from recommender.engine.shelf import Shelf

WEIGHED = 40


class Reason(NamedTuple):
    kind: Literal["film", "tag", "text", "popular", "new", "catalogue"]
    subject: str  # the title, tag or description that was liked
    traits: tuple[str, ...]  # tags that the film shares with it, or else its own


class _Traits(NamedTuple):
    names: dict[str, None]  # a film's tags, the most telling first
    themes: tuple[str, ...]  # the first few that are not people


def explain(shelf: Shelf, rows: Sequence[int], cues: Sequence[Cue]) -> list[Reason]:
    likes, traits = [cue for cue in cues if cue.pick.liked][-WEIGHED:], shelf.memo(_traits)
    if not likes or not rows:
        return [_without_a_pick(shelf, row, traits(row)) for row in rows]
    gains = _gains(shelf, np.array(rows), likes)
    reasons = []
    for row, winner, gain in zip(rows, gains.argmax(1).tolist(), gains.max(1).tolist(), strict=True):
        own, cue = traits(row), likes[winner]
        if gain <= 0:
            reasons.append(_without_a_pick(shelf, row, own))
        elif cue.row is None:
            others = tuple(name for name in own.themes if name != cue.pick.value)
            reasons.append(Reason(cue.pick.kind, str(cue.pick.value), others[:2]))
        else:
            shared = tuple(filter(traits(cue.row).names.__contains__, own.names))
            reasons.append(Reason("film", shelf.films[cue.row].title, shared[:2]))
    return reasons


def _gains(shelf: Shelf, rows: Ints, likes: Sequence[Cue]) -> Floats:
    """(films, likes): how far each like alone lifts each film above a typical one."""
    gains = (shelf.vectors.target[rows] - shelf.typical) @ np.array([cue.pull(shelf) for cue in likes]).T
    for column, cue in enumerate(likes):
        if cue.matches is not None and len(cue.matches):
            places = np.minimum(np.searchsorted(cue.matches, rows), len(cue.matches) - 1)
            boosts = np.broadcast_to(cue.boosts, cue.matches.shape)[places]
            gains[:, column] += np.where(cue.matches[places] == rows, boosts, 0)
    return gains * recency(len(likes))


def _without_a_pick(shelf: Shelf, row: int, traits: _Traits) -> Reason:
    return Reason(
        "popular" if shelf.fame[row] > 0.5 else "catalogue" if shelf.counts[row] else "new", "", traits.themes[:2]
    )


def _traits(shelf: Shelf, row: int) -> _Traits:
    film = shelf.films[row]
    return _Traits(dict.fromkeys(film.directors + film.tags + film.cast + film.genres), (film.tags + film.genres)[:3])
