"""The catalogue by id and by title, for the length of one import."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import fuzz, process

from recommender.members.history.records import ID_FIELDS, Record
from recommender.members.history.spellings import part_keys, whole_keys

NEAR_SPELLING = 83
_NUMBER = re.compile(r"\d+")


class Known(NamedTuple):
    """As much of a film as matching reads."""

    id: int
    title: str
    original_title: str
    year: int | None
    imdb_id: str | None
    tmdb_id: int | None
    movielens_id: int | None


def titles(film: Known | Record) -> set[str]:
    return {film.title, film.original_title} - {""}


class Year:
    """The films of one year, by the keys of their titles."""

    def __init__(self, films: Iterable[Known]) -> None:
        self._whole: dict[str, list[Known]] = defaultdict(list)
        self._parts: dict[str, list[Known]] = defaultdict(list)
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for film in films:
            for key in whole_keys(titles(film)):
                self._whole[key].append(film)
            for key in part_keys(titles(film)):
                self._parts[key].append(film)
        for key in self._whole:
            self._by_initial[key[0]].append(key)

    def named(self, keys: Iterable[str]) -> set[Known]:
        return {film for key in keys for film in self._whole.get(key, ())}

    def resembling(self, keys: set[str], parts: set[str]) -> set[Known]:
        """The films whose title is one side of the other's subtitle, or is spelled nearly the same."""
        subtitled = {film for key in keys for film in self._parts.get(key, ())}
        return subtitled | self.named(parts) | self.named(near for key in keys for near in self._near(key))

    def _near(self, key: str) -> list[str]:
        found = process.extract(key, self._by_initial[key[0]], scorer=fuzz.ratio, score_cutoff=NEAR_SPELLING)
        # A sequel is spelled nearly the same too.
        return [near for near, _, _ in found if _NUMBER.findall(near) == _NUMBER.findall(key)]


class Index:
    """Titles are keyed a year at a time, when first asked for, so a file with ids does not pay for them."""

    def __init__(self, films: Iterable[Known]) -> None:
        self._films: dict[int | None, list[Known]] = defaultdict(list)
        self._years: dict[int | None, Year] = {}
        self._ids: dict[tuple[str, object], Known] = {}
        for film in films:
            self._films[film.year].append(film)
            self._ids.update({(field, value): film for field in ID_FIELDS if (value := getattr(film, field))})

    @property
    def years(self) -> list[int | None]:
        return list(self._films)

    def by_ids(self, record: Record) -> set[Known]:
        return {film for field in ID_FIELDS if (film := self._ids.get((field, getattr(record, field))))}

    def year(self, year: int | None) -> Year:
        if year not in self._years:
            self._years[year] = Year(self._films.get(year, ()))
        return self._years[year]
