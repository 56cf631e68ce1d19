"""What ranking needs from a model. A trained release and the untrained stand-in both provide it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from recommender.engine.arrays import Floats, Ints
from recommender.engine.films import Film


class Vectors(NamedTuple):
    """What a model knows of some films, one row a film. A model without a part gives it no columns."""

    target: Floats  # a film's score is target @ query.vector, on the scale of a log-probability
    source: Floats  # what the session network reads when the film is picked: all of the target but its last column
    story: Floats  # unit length; near where the content is alike: the target's first columns
    company: Floats  # unit length; near where the same people like both; zeros for an unrated film
    rating: Floats  # what the frozen layers of the rating network make of the film

    def take(self, rows: Ints | slice) -> "Vectors":
        return Vectors(*(part[rows] for part in self))

    def zeros(self, count: int) -> "Vectors":
        """Room for so many films of this model. Source and story are views of the target, to save memory."""
        target, company, rating = (np.zeros((count, part.shape[1]), np.float32) for part in self._apart())
        return Vectors(target, target[:, :-1], target[:, : self.story.shape[1]], company, rating)

    def put(self, rows: Ints | slice, other: "Vectors", their_rows: Ints | slice = slice(None)) -> None:
        """Fill rows of what `zeros` made."""
        for ours, theirs in zip(self._apart(), other._apart(), strict=True):
            ours[rows] = theirs[their_rows]

    def _apart(self) -> tuple[Floats, Floats, Floats]:
        return self.target, self.company, self.rating


class Click(NamedTuple):
    """A pick as a model reads it.

    `source` is the film's row of `Vectors.source`, the described film's for a text, and for a tag the mean
    over the films that carry it, which serves where the tag is newer than the model.
    """

    liked: bool
    source: Floats
    film: int | None = None
    tag: str | None = None  # a tag key


class Query(NamedTuple):
    vector: Floats
    tags: Floats  # a log-probability for each of `Model.tags`
    theme: Floats | float = 0  # added to `vector`, it favours films whose content is like the likes'

    def at(self, discovery: float) -> Floats:
        """Ratings also record who was rating in which year, so a list that listens leans further on content."""
        return self.vector + discovery * self.theme


class SynopsisCache(Protocol):
    """Keeps encoded synopses, by encoder and digest of the text, so that each is encoded once."""

    def get(self, encoder: str, digests: Sequence[str]) -> Mapping[str, Floats]: ...

    def put(self, encoder: str, vectors: Mapping[str, Floats]) -> None: ...


class Model(Protocol):
    @property
    def tags(self) -> Sequence[str]:
        """The tag keys that `Query.tags` scores."""

    def embed(self, films: Sequence[Film], cache: SynopsisCache | None = None) -> Vectors:
        """Vectors from each film's content, joined to what was learned from its ratings, if anything."""

    def describe(self, text: str) -> Vectors:
        """One row for a film known only by a description."""

    def query(self, clicks: Sequence[Click]) -> Query:
        """What to look for after these clicks, oldest first. There may be none."""


class Taste(Protocol):
    """A member's lasting taste under one release."""

    def scores(self, films: Ints, vectors: Vectors) -> Floats:
        """How well each film suits the member, on the scale of a log-probability. Asked once and kept."""

    def predict(self, vectors: Vectors) -> tuple[Floats, Floats]:
        """Stars and the probability of a like, for each film."""
