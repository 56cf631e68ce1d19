"""Rendering a page that carries the session: the search box, the strip of picks and the socket."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from recommender.members.lists.models import Mark
from recommender.members.standing import standing_of
from recommender.releases import live


def render_live(request: HttpRequest, template: str, snapshot: dict[str, Any], **context: object) -> HttpResponse:
    # The films and tags are on the page as HTML, so the scripts start from the rest.
    state = {name: value for name, value in snapshot.items() if name not in ("films", "tags")}
    if member_id := request.user.pk:
        watchlist = standing_of(member_id, live.current()).marks[Mark.Kind.WATCHLIST]
        state["member"] = state["member"] | {"watchlist": list(watchlist)}
    return render(request, template, {"snapshot": snapshot, "state": state, **context})
