"""This process's copy of the catalogue under the live release."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.db.models import Count, Max

from recommender.catalogue.models import Film
from recommender.catalogue.reading import read_films, read_ids
from recommender.engine import films as engine
from recommender.engine.arrays import Ints
from recommender.engine.index.shelf import Shelf
from recommender.engine.model import Model, Vectors
from recommender.engine.ranking.feed import warm_up
from recommender.engine.untrained import Untrained
from recommender.operations import changes
from recommender.ratings.models import Rater
from recommender.ratings.reading import rating_counts
from recommender.releases import actions, store, vectors
from recommender.releases.models import FilmVector, Release

if TYPE_CHECKING:
    from recommender.engine.release import Release as Trained

TOPICS = (changes.CATALOGUE, changes.VECTORS, changes.RELEASE, changes.OPTIONS)
PATIENCE_SECONDS = 2


@dataclass(eq=False)
class Live:
    shelf: Shelf
    release: "Trained | None"
    release_id: int | None
    basis: object  # while this stays the same, a change to the catalogue touches only the films concerned
    counts: Ints
    revisions: dict[int, tuple[int, int | None]]  # of each film, and of its stored vector
    versions: dict[str, int]


_lock = threading.Lock()
_live: Live | None = None
_watched = False


def current() -> Live:
    """Up to date with every finished import, edit and release."""
    versions = changes.versions(TOPICS)
    if _live and _watched:
        # A watcher follows an import batch by batch, so a request need not, and it can make do if the wait is long.
        versions[changes.CATALOGUE] = _live.versions[changes.CATALOGUE]
    if _live and _live.versions == versions:
        return _live
    if not _lock.acquire(timeout=PATIENCE_SECONDS if _live and _watched else -1):
        return latest()
    _lock.release()
    return refresh()


def latest() -> Live:
    """Whatever was loaded last, without a look at the database."""
    return _live or refresh()


def watch() -> None:
    """Promise that `refresh` is called whenever one of `TOPICS` changes."""
    global _watched
    _watched = True


def forget() -> None:
    """Drop the copy, because the database is about to be another one."""
    global _live, _watched
    _live, _watched = None, False


def refresh() -> Live:
    global _live
    with _lock:
        versions = changes.versions(TOPICS)
        if _live is None or _live.versions != versions:
            _live = _load(_live, versions)
        return _live


def _load(old: Live | None, versions: dict[str, int]) -> Live:
    row = actions.usable_release()
    release, release_id = (store.open_release(row), row.pk) if row else (None, None)
    basis = (row and row.folder, Rater.objects.aggregate(Count("id"), Max("id")))
    stored = dict(FilmVector.objects.filter(release=row).values_list("film_id", "film_revision")) if row else {}
    revisions = {
        film: (revision, stored.get(film)) for film, revision in Film.objects.visible().values_list("id", "revision")
    }

    if old is None or old.basis != basis:
        counts, films = rating_counts(), read_films(Film.objects.visible().order_by("id"))
        model: Model = release or Untrained(counts)
        shelf = Shelf.build(model, films, _vectors(model, row, films), counts)
    elif old.revisions == revisions:
        old.versions = versions
        return old
    else:
        counts = old.counts
        films = read_ids([film for film, revision in revisions.items() if old.revisions.get(film) != revision])
        gone = set(old.shelf.ids.tolist()) - revisions.keys()
        shelf = old.shelf.changed(gone, films, _vectors(old.shelf.model, row, films), counts)
    if _watched:
        warm_up(shelf)
    return Live(shelf, release, release_id, basis, counts, revisions, versions)


def _vectors(model: Model, release: Release | None, films: Sequence[engine.Film]) -> Vectors:
    return vectors.vectors_of(release, [film.id for film in films]) if release else model.embed(films)
