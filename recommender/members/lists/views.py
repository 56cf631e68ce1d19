"""A member's lists and ratings, as pages."""

from django import forms
from django.contrib.auth.models import User
from django.db.models import F, OrderBy
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from recommender.members.lists.models import Mark
from recommender.members.pages import member_page, page_of

ORDERS: dict[str, list[str | OrderBy]] = {
    "latest": ["-rated_at"],
    "best": ["-liked", F("stars").desc(nulls_last=True)],
    "worst": ["liked", F("stars").asc(nulls_last=True)],
    "title": ["film__title"],
}


class RatingsFilter(forms.Form):
    q = forms.CharField(label=_("Title"), required=False, max_length=300, widget=forms.SearchInput)
    order = forms.ChoiceField(
        label=_("Order"),
        required=False,
        choices={"latest": _("Latest first"), "best": _("Best first"), "worst": _("Worst first"), "title": _("A to Z")},
    )


@member_page
def member_list(request: HttpRequest, member: User, kind: str) -> HttpResponse:
    if kind not in Mark.Kind.values:
        raise Http404
    marks = member.marks.filter(kind=kind).select_related("film").order_by("-marked_at", "-id")
    context = {"tab": kind, "name": Mark.Kind(kind).label, "page": page_of(request, marks)}
    return render(request, "members/list.html", context)


@member_page
def ratings(request: HttpRequest, member: User) -> HttpResponse:
    form = RatingsFilter(request.GET)
    wanted = form.cleaned_data if form.is_valid() else {}
    rows = member.ratings.filter(film__title__icontains=wanted.get("q", "")).select_related("film")
    page = page_of(request, rows.order_by(*ORDERS[wanted.get("order") or "latest"], "-id"))
    return render(request, "members/ratings.html", {"tab": "ratings", "form": form, "page": page})
