"""Tags worth clicking next."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from recommender.engine.cues import Cue
from recommender.engine.model import Query
from recommender.engine.shelf import ABSENT, Shelf
from recommender.engine.tags import Kind

COUNT = 14
MOST: dict[int, int] = {Kind.GENRE: 3, Kind.TAG: COUNT, Kind.DIRECTOR: 2, Kind.ACTOR: 2}
ENOUGH_FILMS = 8


def suggest(shelf: Shelf, rows: Sequence[int], query: Query, cues: Sequence[Cue]) -> list[str]:
    """Tags that the films on show carry far more often than chance, and that the tag head expects more than usual."""
    tags, picked = shelf.tags, {cue.tag for cue in cues}
    carried = np.fromiter(chain.from_iterable(tags.of_film[row] for row in rows), np.int64)
    numbers, support = np.unique(carried, return_counts=True)
    counts = tags.counts[numbers]
    # A tag on a handful of films has a huge lift and leads nowhere, so rarity stops counting at `ENOUGH_FILMS`.
    lift = np.log(support * len(shelf) / max(len(rows), 1) / np.maximum(counts, ENOUGH_FILMS))
    worth = (support - 0.7) ** 0.7 * lift * (counts > 2)
    heads = shelf.head_numbers[numbers]
    known = heads != ABSENT
    worth[known] += 0.7 * (query.tags[heads[known]] - shelf.blank.tags[heads[known]])
    worth[(support < 2) & (tags.kinds[numbers] >= Kind.DIRECTOR)] = 0

    order = numbers[np.argsort(-worth, kind="stable")[: np.count_nonzero(worth > 0)]]
    room, names = dict(MOST), []
    for number, kind in zip(order.tolist(), tags.kinds[order].tolist(), strict=True):
        if room[kind] and number not in picked:
            room[kind] -= 1
            names.append(tags.names[number])
            if len(names) == COUNT:
                break
    return names
