"""Shelves of the planted films, and plain ways to ask them things."""

import numpy as np

from recommender.engine.index.shelf import Shelf
from recommender.engine.ranking.feed import rank
from recommender.engine.request import Pick, Request
from recommender.engine.untrained import Untrained
from tests import planted

COUNTS = np.bincount(planted.ratings().films)


def shelf_of(films, model=None):
    model = model or Untrained(COUNTS)
    return Shelf.build(model, films, model.embed(films), COUNTS)


def like(value):
    return Pick("film" if isinstance(value, int) else "tag", value, True)


def dislike(value):
    return like(value)._replace(liked=False)


def films_for(shelf, *picks, member=None, **options):
    return [shelf.films[row] for row in rank(shelf, Request(picks, **options), member).rows]


def ids_for(shelf, *picks, **options):
    return [film.id for film in films_for(shelf, *picks, **options)]
