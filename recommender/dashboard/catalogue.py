"""How much of the catalogue is filled in."""

from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from recommender.catalogue.enrichment.models import Lookup
from recommender.catalogue.models import Film, FilmImport


class Share(NamedTuple):
    name: str
    films: int
    percent: int


class Coverage(NamedTuple):
    films: int
    hidden: int
    model_written: int
    shares: list[Share]


def coverage() -> Coverage:
    """Of the films that visitors can see, in one pass over the table."""
    lacks = {
        _("Synopsis"): Q(synopsis=""),
        _("Poster"): Q(poster_url=""),
        _("Genres"): Q(genres=[]),
        _("Tags"): Q(tags=[]),
        _("Director"): Q(directors=[]),
        _("Cast"): Q(cast=[]),
        _("Runtime"): Q(runtime=None),
        _("Language"): Q(language=""),
        _("IMDb id"): Q(imdb_id=None),
    }
    conditions = [Q(), Q(synopsis_credit=Film.MODEL_WRITTEN), *lacks.values()]
    counts = Film.objects.visible().aggregate(**{f"n{n}": Count("pk", filter=q) for n, q in enumerate(conditions)})
    films, written, *lacking = counts.values()
    shares = [
        Share(name, films - count, 100 * (films - count) // max(films, 1))
        for name, count in zip(lacks, lacking, strict=True)
    ]
    return Coverage(films, Film.objects.count() - films, written, shares)


def lookups() -> dict[str, int]:
    """How many films have had each outcome."""
    return dict(Lookup.objects.values_list("outcome").annotate(Count("pk")))


def is_first_run() -> bool:
    """True until the admin has imported or enriched anything."""
    own = FilmImport.objects.exclude(fingerprint=FilmImport.STARTER).exclude(state=FilmImport.State.DRAFT)
    return not own.exists() and not Lookup.objects.exists()
