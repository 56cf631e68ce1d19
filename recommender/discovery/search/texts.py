"""How well each of many short texts matches what someone has typed so far."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from recommender.discovery.search.words import FILLERS, slips_of, words_of
from recommender.engine.films import Floats, Ints
from recommender.engine.names import title_key

# What a typed word is worth, by how it matches one of the text's. A text gets the mean, if every word matches.
SAME, BEGUN, SLIP, GARBLED = 1.0, 0.9, 0.5, 0.35
# Added when the query is the whole text, or its beginning.
WHOLE, OPENING = 0.45, 0.2
# Shorter words have too many neighbours to be corrected.
SLIP_FROM, BEGUN_SLIP_FROM, GARBLED_FROM, LONGEST_CORRECTED = 4, 5, 7, 24
MOST_WORDS = 8
SMALLEST_MERGE = 5000


class Postings:
    """Terms in order with the texts that hold them, so that all terms with one beginning are one slice."""

    def __init__(self, terms_of_text: Sequence[Sequence[str]]) -> None:
        flat = list(chain.from_iterable(terms_of_text))
        self.terms = sorted(set(flat))
        self.places = {term: place for place, term in enumerate(self.terms)}
        places = np.array([self.places[term] for term in flat], np.int32)
        owners = np.repeat(np.arange(len(terms_of_text)), [len(terms) for terms in terms_of_text])
        self._texts = owners[np.argsort(places)]
        self._starts = np.append(0, np.bincount(places).cumsum()).tolist()

    def equal_to(self, term: str) -> Ints:
        place = self.places.get(term)
        return self._texts[:0] if place is None else self._between(place, place + 1)

    def beginning(self, prefix: str) -> Ints:
        return self._between(*self._span(prefix))

    def within_two_edits(self, term: str) -> Iterator[Ints]:
        first, end = self._span(term[0])
        near = process.extract(term, self.terms[first:end], scorer=OSA.distance, score_cutoff=2, limit=20)
        return (self.equal_to(found) for found, _, _ in near)

    def _span(self, prefix: str) -> tuple[int, int]:
        return bisect_left(self.terms, prefix), bisect_left(self.terms, prefix + "\U0010ffff")

    def _between(self, first: int, end: int) -> Ints:
        return self._texts[self._starts[first] : self._starts[end]]


class Segment:
    def __init__(self, texts: Sequence[str]) -> None:
        self.size = len(texts)
        self._words = Postings([words_of(text) for text in texts])
        # Without spaces or an article, so that "spiderman" finds "Spider-Man" and "wall e" finds "WALL·E".
        self._keys = Postings([(title_key(text),) for text in texts])

    def match(self, query: str) -> Floats:
        words = words_of(query)[:MOST_WORDS]
        needed = [word for word in words if word not in FILLERS] or words
        scores = np.zeros(self.size, np.float32)
        if needed:
            each = np.array([self._match_word(word, unfinished=word == words[-1]) for word in needed])
            scores = each.mean(0) * each.all(0)
        if key := title_key(query):
            opening = self._keys.beginning(key)
            scores[opening] = np.maximum(scores[opening], BEGUN) + OPENING
            scores[self._keys.equal_to(key)] = SAME + WHOLE
        return scores

    def _match_word(self, word: str, unfinished: bool) -> Floats:
        """Better matches are written over worse ones."""
        scores, words = np.zeros(self.size, np.float32), self._words
        if word.isalpha() and SLIP_FROM <= len(word) <= LONGEST_CORRECTED:
            if len(word) >= GARBLED_FROM:
                for texts in words.within_two_edits(word):
                    scores[texts] = GARBLED
            slips = slips_of(word)
            if unfinished and len(word) >= BEGUN_SLIP_FROM:
                scores[np.concatenate([words.beginning(slip) for slip in slips])] = GARBLED
            for slip in slips & words.places.keys():
                scores[words.equal_to(slip)] = SLIP
        scores[words.beginning(word)] = BEGUN if unfinished else SLIP
        scores[words.equal_to(word)] = SAME
        return scores


class TextIndex:
    """Only grows, and a text keeps its number. New texts go into a small second segment, which is quick to rebuild."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self.segments = (Segment([]), Segment([]))

    def number(self, texts: Sequence[str]) -> Ints:
        """Index whichever of the texts are new, and give the number of each. One thread at a time."""
        known, (main, recent) = self._numbers, self.segments
        numbers = np.array([known.setdefault(text, len(known)) for text in texts], np.int64)
        if len(known) - main.size > SMALLEST_MERGE:
            self.segments = (Segment(list(known)), Segment([]))
        elif len(known) > main.size + recent.size:
            self.segments = (main, Segment(list(known)[main.size :]))
        return numbers

    def match(self, query: str) -> Floats:
        """A score for each text by its number; 0 where it does not match."""
        return np.concatenate([segment.match(query) for segment in self.segments])
