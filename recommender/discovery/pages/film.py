from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from recommender.catalogue.models import Film
from recommender.discovery.cards import card
from recommender.discovery.feed import View
from recommender.discovery.pages.render import LivePage
from recommender.engine.index.shelf import Shelf
from recommender.engine.ranking.neighbours import also_liked, similar_story

NEIGHBOURS = 6


@require_safe
def film(request: HttpRequest, film_id: int) -> HttpResponse:
    """A film's own page. The scripts fetch this same page to show the film over the grid."""
    page = LivePage(request)
    shelf = page.shelf
    if (row := shelf.find(film_id)) is None:
        raise Http404
    film = shelf.films[row]
    by_ratings, by_story = shelf.memo(_neighbours)(row)
    return page.render(
        "pages/film.html",
        film=film,
        record=get_object_or_404(Film, pk=film_id),
        trailer_search=urlencode({"search_query": f"{film.title} {film.year or ''} trailer"}),
        also_liked=[card(shelf.films[other]) for other in by_ratings],
        similar_story=[card(shelf.films[other]) for other in by_story],
        verdict=_verdict(page.view, row),
    )


def _neighbours(shelf: Shelf, row: int) -> tuple[list[int], list[int]]:
    return also_liked(shelf, row, NEIGHBOURS).tolist(), similar_story(shelf, row, NEIGHBOURS).tolist()


def _verdict(view: View, row: int) -> dict[str, object] | None:
    """What a member has said of the film, and what they are expected to say."""
    if (standing := view.standing) is None:
        return None
    shelf = view.live.shelf
    film_id, predicted = shelf.films[row].id, None
    if standing.taste and standing.stars and shelf.ready[row]:
        stars, _ = standing.taste.predict(shelf.vectors.take(shelf.rows([film_id])))
        predicted = float(stars[0])
    marks = [kind for kind, films in standing.marks.items() if film_id in films]
    return {"stars": standing.stars.get(film_id), "predicted": predicted, "marks": marks}
