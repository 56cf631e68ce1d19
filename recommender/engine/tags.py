"""Which films carry which genre, tag, director or actor."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import chain

import numpy as np

from recommender.engine.films import Film, Ints
from recommender.engine.genres import canonical_genre
from recommender.engine.names import tag_key


class Kind(IntEnum):
    """A name that is several of these counts as the first."""

    GENRE = 0
    TAG = 1
    DIRECTOR = 2
    ACTOR = 3


class Vocabulary:
    """Numbers tags as they are met. It only grows, so that successive shelves can share it."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.names: list[str] = []
        self.kinds: list[int] = []

    def number(self, film: Film) -> tuple[int, ...]:
        lists = (film.genres, film.tags, film.directors, film.cast)
        return tuple({self._meet(name, kind): None for kind, names in enumerate(lists) for name in names})

    def _meet(self, name: str, kind: int) -> int:
        number = self.numbers.setdefault(tag_key(name), len(self.names))
        if number == len(self.names):
            self.names.append(name)
            self.kinds.append(kind)
        elif kind < self.kinds[number]:
            self.names[number], self.kinds[number] = name, kind
        return number


class TagIndex:
    def __init__(self, vocabulary: Vocabulary, of_film: Sequence[tuple[int, ...]]) -> None:
        self.vocabulary, self.of_film = vocabulary, of_film
        self.names = vocabulary.names[:]
        self.kinds = np.array(vocabulary.kinds, np.int8)
        flat = np.fromiter(chain.from_iterable(of_film), np.int32)
        owners = np.repeat(np.arange(len(of_film)), [len(tags) for tags in of_film])
        self.counts = np.bincount(flat, minlength=len(self.names))
        self.rarity = np.log((len(of_film) + 1) / (self.counts + 1), dtype=np.float32)
        self._rows = owners[np.argsort(flat, kind="stable")]
        self._ends = np.cumsum(self.counts)

    def find(self, name: str) -> int | None:
        """The number of a tag that some film carries, named in any letter case or by a genre's other spelling."""
        for spelling in (canonical_genre(name) or name, name):
            number = self.vocabulary.numbers.get(tag_key(spelling))
            if number is not None and number < len(self.counts) and self.counts[number]:
                return number
        return None

    def rows(self, number: int) -> Ints:
        return self._rows[self._ends[number] - self.counts[number] : self._ends[number]]

    def commonest(self, kind: Kind) -> Ints:
        numbers = np.flatnonzero((self.kinds == kind) & (self.counts > 0))
        return numbers[np.argsort(-self.counts[numbers], kind="stable")]
