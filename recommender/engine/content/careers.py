"""What the rest of the catalogue says of a film's makers. No rating goes into it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, hstack

from recommender.engine.arrays import Floats, Ints
from recommender.engine.content.features import Features
from recommender.engine.films import Film

SEQUEL = re.compile(r"\b([2-9]|II|III|IV|V|VI|VII|Part|Parte)\b")


@dataclass(frozen=True)
class Careers:
    """Some films with their credits, one row each."""

    films: Ints  # ids
    years: Floats  # zero where unknown
    kinds: Floats  # the story, then the genre code
    credits: csr_array  # directors, then cast

    @classmethod
    def of(cls, films: Sequence[Film], features: Features, story: Floats) -> "Careers":
        return cls(
            films=np.array([film.id for film in films], np.int64),
            years=np.array([film.year or 0 for film in films], np.float32),
            kinds=np.hstack([story, features["genre_code"]]),
            credits=csr_array(hstack([features["directors"], features["cast"]], format="csr").sign()),
        )

    def extend(self, films: Sequence[Film], features: Features, story: Floats) -> Features:
        """Three blocks more: where in their careers the makers were, what else they made, and the film's age."""
        own, directors = Careers.of(films, features, story), features["directors"].shape[1]
        by_director, by_cast = self._shared(own, slice(directors)), self._shared(own, slice(directors, None))
        shared = 2 * by_director + by_cast
        careers = [
            np.log1p(by_director.sum(axis=1)) / 2,
            np.log1p(by_cast.sum(axis=1)) / 4,
            self._lateness(own, by_director),
            self._lateness(own, by_cast),
            [len(film.directors) > 1 for film in films],
            [bool(SEQUEL.search(film.title)) or "sequel" in film.tag_keys for film in films],
        ]
        return features | {
            "careers": np.array(careers, np.float32).T,
            "other_work": shared @ self.kinds / (shared.sum(axis=1)[:, None] + 2),
            "age": self._age(own)[:, None],
        }

    def _age(self, own: "Careers") -> Floats:
        """On a log scale, and about zero at five years. A film with no year is taken to be of the median one."""
        years = np.where(own.years, own.years, np.median(self.years))
        return np.log1p(np.maximum(self.years.max() + 2 - years, 0)) - 2

    def _shared(self, own: "Careers", people: slice) -> csr_array:
        """How many of these people each film shares with each other film."""
        shared = (own.credits[:, people] @ self.credits[:, people].T).tocoo()
        shared.data *= own.films[shared.row] != self.films[shared.col]
        return shared.tocsr()

    def _lateness(self, own: "Careers", shared: csr_array) -> Floats:
        """Decades from the people's other films to this one. Of those who go on to a career, early work is the best."""
        dated = shared @ np.sign(self.years)
        return np.sign(own.years) * (own.years * dated - shared @ self.years) / (dated + 1) / 10

    def save(self, path: Path) -> None:
        rows, columns = self.credits.nonzero()
        credits = {"rows": rows, "columns": columns, "shape": self.credits.shape}
        np.savez(path, films=self.films, years=self.years, kinds=self.kinds, **credits)

    @classmethod
    def load(cls, path: Path) -> "Careers":
        with np.load(path) as saved:
            cells = np.ones(len(saved["rows"]), np.float32), (saved["rows"], saved["columns"])
            return cls(saved["films"], saved["years"], saved["kinds"], csr_array(cells, tuple(saved["shape"])))
