from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from recommender.discovery.cards import card
from recommender.discovery.feed import page_snapshot
from recommender.discovery.pages.render import render_live
from recommender.releases import live

PER_PAGE = 60


@require_safe
def favourites(request: HttpRequest) -> HttpResponse:
    snapshot, shelf = page_snapshot(request), live.current().shelf
    rows = shelf.present(snapshot["session"]["favourites"][::-1]).tolist()
    page = Paginator(rows, PER_PAGE).get_page(request.GET.get("page"))
    films = [card(shelf.films[row]) for row in page]
    return render_live(request, "pages/favourites.html", snapshot, page=page, films=films)
