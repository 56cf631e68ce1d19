"""Words and names as sparse TF-IDF rows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.films import Floats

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

    def rows(self, documents: Sequence[Iterable[str]]) -> csr_array:
        """One row of unit length a document, or of zeros where none of its terms is known."""
        found = [[self.columns[term] for term in document if term in self.columns] for document in documents]
        starts = np.cumsum([0, *map(len, found)])
        columns = np.array([column for row in found for column in row], np.int32)
        rows = csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(found), len(self)))
        rows.sum_duplicates()
        rows.data = (1 + np.log(rows.data)) * self._scale[rows.indices]
        rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)), np.diff(rows.indptr))
        return rows


def unit(vectors: Floats) -> Floats:
    """Each row at length one. Rows of zeros stay as they are."""
    return (vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)).astype(np.float32)
