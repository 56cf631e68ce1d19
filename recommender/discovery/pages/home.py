from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from recommender.discovery.feed import page_snapshot
from recommender.discovery.pages.render import render_live
from recommender.releases import live

DECADES = range(1950, 2030, 10)
RATINGS = (6, 7, 7.5, 8)
RUNTIMES = (90, 105, 120, 150)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    shelf = live.current().shelf
    return render_live(
        request,
        "pages/home.html",
        page_snapshot(request),
        shelf=shelf,
        decades=DECADES,
        ratings=RATINGS,
        runtimes=RUNTIMES,
        offer_enrichment=request.user.is_staff and not any(film.poster_url for film in shelf.films),
    )
