from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from recommender.discovery.feed import page_snapshot
from recommender.discovery.pages.render import render_live
from recommender.releases import live

PER_PAGE = 60


@require_safe
def favourites(request: HttpRequest) -> HttpResponse:
    snapshot, shelf = page_snapshot(request), live.current().shelf
    films = [shelf.films[row] for row in shelf.present(snapshot["session"]["favourites"][::-1])]
    page = Paginator(films, PER_PAGE).get_page(request.GET.get("page"))
    return render_live(request, "pages/favourites.html", snapshot, page=page)
