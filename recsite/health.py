from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse

from recommender.releases import live


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    """200 once this process can recommend."""
    live.latest()
    return HttpResponse("ok\n", content_type="text/plain")
