"""From picks and lasting taste to a score for every film."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.index.scan import best
from recommender.engine.index.shelf import Shelf
from recommender.engine.index.tags import Kind
from recommender.engine.model import Query
from recommender.engine.ranking.cues import Cue
from recommender.engine.request import NO_FILTERS, Pick, Request, emphasis

TASTE_BESIDE_MOOD = 0.4
# For one, two, three and more picks. The less is known, the more of the model's best guess is mere popularity.
DISCOUNTS = (1.55, 1.35, 1.2, 1.1)
NO_SYNOPSIS = 1.5

Scored = tuple[Ints, Floats]
"""Rows and their scores, best first."""


@dataclass(frozen=True)
class Member:
    """What ranking knows of a member, laid out for one shelf."""

    lasting: Floats | None  # a score for every row, or None with no model of their taste
    seen: Ints  # rows never to show
    favourites: Sequence[Pick] = ()  # well-liked films, to name in reasons


@dataclass(frozen=True, slots=True)
class Scores:
    """A film's score is its target vector times `vector`, plus its offset: minus infinity where it may not be shown."""

    shelf: Shelf
    query: Query
    vector: Floats
    offsets: Floats
    rough: Floats

    def exactly(self, rows: Ints) -> Floats:
        return self.shelf.scan.exactly(rows, self.vector, self.offsets)

    def top(self, count: int, among: Floats | None = None) -> Scored:
        """`among` is zero for the rows to choose from, and minus infinity for the others."""
        rows = best(self.rough if among is None else self.rough + among, self.shelf.scan.enough_for(count))
        scores = self.exactly(rows)
        order = best(scores, count)
        return rows[order], scores[order]


def score(shelf: Shelf, request: Request, cues: Sequence[Cue], member: Member | None) -> Scores:
    query = shelf.model.query([cue.click for cue in cues]) if cues else shelf.blank
    lasting = member.lasting if member else None
    known = min(len(cues), len(DISCOUNTS)) if lasting is None else len(DISCOUNTS)
    vector, offsets = query.at(request.discovery), shelf.memo(_handicaps, 64)((request.discovery, known)).copy()
    if lasting is not None and cues:
        # The mood leads. Of lasting taste it takes only what sets this member apart from everyone.
        offsets += TASTE_BESIDE_MOOD * (lasting - shelf.prior)
    elif lasting is not None:
        vector = np.zeros_like(vector)
        offsets += lasting
    _boost(offsets, cues)
    _bar(offsets, shelf, request, cues, member)
    return Scores(shelf, query, vector, offsets, shelf.scan.roughly(vector, offsets))


def _handicaps(shelf: Shelf, setting: tuple[float, int]) -> Floats:
    discovery, picks = setting
    handicaps = np.where(shelf.ready, np.float32(0), np.float32(-np.inf))
    if discovery and shelf.ready.any():
        handicaps -= _discount(shelf, round(discovery, 2), picks)
    return handicaps


def _discount(shelf: Shelf, discovery: float, picks: int) -> Floats:
    """Takes back part of the head start of popular films, and holds back those that a visitor could not read about.

    Below a certain rank, being more obscure earns nothing more: there the model's scores are mostly noise.
    """
    depth = min(int(200 * 12**discovery), len(shelf.prior_by_rank) // 2)
    head_start = np.maximum(shelf.prior - shelf.prior_by_rank[depth], 0)
    # Before the first pick there is nothing to listen to, and the first screen should be films that people know.
    share = DISCOUNTS[picks - 1] * discovery if picks else DISCOUNTS[0] * discovery**3
    return share * head_start + np.float32(NO_SYNOPSIS) * ~shelf.columns.has_synopsis


def _boost(offsets: Floats, cues: Sequence[Cue]) -> None:
    for cue, weight in zip(cues, emphasis(len(cues)).tolist(), strict=True):
        if cue.matches is not None:
            offsets[cue.matches] += cue.boosts * (weight if cue.pick.liked else -1)


def _bar(offsets: Floats, shelf: Shelf, request: Request, cues: Sequence[Cue], member: Member | None) -> None:
    """Set the films that may not be shown to minus infinity."""
    if request.filters != NO_FILTERS:
        offsets += np.where(shelf.columns.passing(request.filters), np.float32(0), np.float32(-np.inf))
    if request.among is not None:
        kept = offsets[request.among]
        offsets[:] = -np.inf
        offsets[request.among] = kept
    if member:
        offsets[member.seen] = -np.inf
    for cue in cues:
        if cue.row is not None:
            offsets[cue.row] = -np.inf
        elif cue.tag is not None and not cue.pick.liked and shelf.tags.kinds[cue.tag] == Kind.GENRE:
            offsets[cue.matches] = -np.inf
