"""The facts that filters and the sequel rule read, one array each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from recommender.engine.films import Film, Flags, Ints
from recommender.engine.names import tag_key
from recommender.engine.request import Filters

NONE = -1


class Columns:
    def __init__(self, films: Sequence[Film]) -> None:
        # None becomes NaN, which fails every comparison.
        self.year = np.array([film.year for film in films], np.float32)
        self.rating = np.array([film.rating for film in films], np.float32)
        self.runtime = np.array([film.runtime for film in films], np.float32)
        self.has_synopsis = np.array([bool(film.synopsis) for film in films], bool)
        self.language, self._languages = _coded(film.language.lower() for film in films)
        self.opener = self._openers(_coded(film.collection.casefold() for film in films)[0])
        self.languages = [code for code, _ in Counter(film.language for film in films).most_common() if code]
        self.libraries = sorted({name for film in films for name in film.libraries})
        members = defaultdict(list)
        for row, film in enumerate(films):
            for name in film.libraries:
                members[tag_key(name)].append(row)
        self._libraries = {key: np.isin(np.arange(len(films)), rows) for key, rows in members.items()}

    def passing(self, filters: Filters) -> Flags:
        passes = np.ones(len(self.year), bool)
        if filters.min_year is not None:
            passes &= self.year >= filters.min_year
        if filters.max_year is not None:
            passes &= self.year <= filters.max_year
        if filters.min_rating is not None:
            passes &= self.rating >= np.float32(filters.min_rating)
        if filters.max_runtime is not None:
            passes &= self.runtime <= filters.max_runtime
        if filters.languages:
            wanted = np.zeros(len(self._languages) + 1, bool)
            wanted[[self._languages[code] for code in map(str.lower, filters.languages) if code in self._languages]] = 1
            passes &= wanted[self.language]
        if filters.library:
            passes &= self._libraries.get(tag_key(filters.library), False)
        return passes

    def _openers(self, collection: Ints) -> Ints:
        """For a sequel, the row of its collection's first film."""
        opener = np.full(len(self.year), NONE)
        rows = np.flatnonzero((collection != NONE) & ~np.isnan(self.year))
        rows = rows[np.lexsort((self.year[rows], collection[rows]))]
        _, starts, groups = np.unique(collection[rows], return_index=True, return_inverse=True)
        firsts = rows[starts][groups]
        opener[rows] = np.where(self.year[firsts] < self.year[rows], firsts, NONE)
        return opener


def _coded(values: Iterable[str]) -> tuple[Ints, dict[str, int]]:
    codes: dict[str, int] = {}
    return np.array([codes.setdefault(value, len(codes)) if value else NONE for value in values], np.int64), codes
