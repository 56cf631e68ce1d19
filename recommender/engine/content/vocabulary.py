"""Words and names as sparse TF-IDF rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

_WORD = re.compile(r"[^\W\d_]{2,}")


def words(text: str) -> list[str]:
    """Lower-case words of any alphabet."""
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


class Vocabulary:
    def __init__(self, weights: dict[str, float]) -> None:
        self.weights = weights
        self.columns = {term: column for column, term in enumerate(weights)}
        self._scale = np.array(list(weights.values()), np.float32)

    @classmethod
    def of(cls, documents: Iterable[Iterable[str]], limit: int) -> "Vocabulary":
        """The commonest terms, weighted by their rarity."""
        distinct = [dict.fromkeys(document) for document in documents]
        counts = Counter(term for document in distinct for term in document).most_common(limit)
        return cls({term: round(1 + np.log(len(distinct) / count), 4) for term, count in counts})

    def __len__(self) -> int:
        return len(self.columns)

    def rows(self, documents: Sequence[Sequence[str]]) -> csr_array:
        """One row a document, of unit length if all its terms are known.

        An unknown term has no column, but takes its share of the length as a rare one would. Otherwise a new film's
        one familiar actor would count for as much as an old film's whole cast.
        """
        found = [[self.columns[term] for term in document if term in self.columns] for document in documents]
        unknown = np.array([len(document) - len(row) for document, row in zip(documents, found, strict=True)])
        starts = np.cumsum([0, *map(len, found)], dtype=np.int32)
        columns = np.array([column for row in found for column in row], np.int32)
        rows = csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(found), len(self)))
        rows.sum_duplicates()
        rows.data = (1 + np.log(rows.data)) * self._scale[rows.indices]
        lengths = np.sqrt(rows.power(2).sum(axis=1) + unknown * self._scale.max(initial=0) ** 2)
        rows.data /= np.repeat(lengths, np.diff(rows.indptr))
        return rows
