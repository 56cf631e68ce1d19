"""A session's feed, as the messages that pages receive."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson
from django.http import HttpRequest

from recommender.discovery import actions
from recommender.discovery.cards import card, recommended
from recommender.discovery.session import Session
from recommender.discovery.visitors import visitor_of
from recommender.engine.films import Ints
from recommender.engine.questions import next_question
from recommender.engine.ranking import Feed, rank
from recommender.engine.request import DEFAULT_DISCOVERY, PAGE, Filters, Pick, Request
from recommender.engine.shelf import Shelf
from recommender.members.lists.models import Mark
from recommender.members.standing import Standing, standing_of
from recommender.operations.models import Job
from recommender.releases import live
from recommender.releases.actions import TRAIN


@dataclass(frozen=True, slots=True)
class View:
    """The catalogue, and the member if there is one. Its methods only compute, so the event loop may call them."""

    live: live.Live
    standing: Standing | None = None

    @classmethod
    def of(cls, member_id: int | None) -> "View":
        now = live.current()
        return cls(now, standing_of(member_id, now) if member_id else None)

    def films(self, session: Session, limit: int = PAGE, offset: int = 0, among: Ints | None = None) -> dict[str, Any]:
        feed = self._rank(session, offset + limit, among)
        return {"films": self._cards(feed, offset), "tags": feed.tags}

    def snapshot(self, session: Session, training: bool) -> dict[str, Any]:
        shelf, standing, feed = self.live.shelf, self.standing, self._rank(session)
        return {
            "type": "recommendations",
            "revision": session.revision,
            "films": self._cards(feed),
            "tags": feed.tags,
            "session": {
                "picks": list(filter(None, map(shelf.memo(_shown), session.picks))),
                "filters": session.filters,
                "discovery": _discovery(session),
                "favourites": list(standing.marks[Mark.Kind.FAVOURITE] if standing else session.favourites),
                "undo": bool(session.undo),
            },
            "training": training,
            "trained": self.live.release is not None,
            "member": standing and _member(standing, shelf.ids[feed.rows].tolist()),
        }

    def question(self, session: Session, asked: Sequence[str]) -> dict[str, Any] | None:
        shelf, member = self.live.shelf, self.standing.member if self.standing else None
        if (question := next_question(shelf, self._request(session), set(asked), member)) is None:
            return None
        details = question._asdict() | {"rows": None, "films": [card(shelf.films[row]) for row in question.rows]}
        return {name: value for name, value in details.items() if value}

    def _rank(self, session: Session, limit: int = PAGE, among: Ints | None = None) -> Feed:
        member = self.standing.member if self.standing else None
        return rank(self.live.shelf, self._request(session, limit, among), member)

    def _cards(self, feed: Feed, offset: int = 0) -> orjson.Fragment:
        shelf, standing, rows, stars = self.live.shelf, self.standing, feed.rows[offset:], []
        if standing and standing.taste and standing.stars and rows:
            stars = standing.taste.predict(shelf.vectors.take(np.array(rows)))[0].tolist()
        return recommended(shelf, rows, feed.reasons[offset:], stars)

    def _request(self, session: Session, limit: int = PAGE, among: Ints | None = None) -> Request:
        filters = dict(session.filters)
        if filters.pop("watchlist", False) and self.standing:
            listed = self.live.shelf.present(list(self.standing.marks[Mark.Kind.WATCHLIST]))
            among = listed if among is None else np.intersect1d(among, listed)
        return Request(session.picks, Filters(**filters), _discovery(session), among, limit)


def page_snapshot(request: HttpRequest) -> dict[str, Any]:
    """What the socket would send on connecting, for a page to be rendered with."""
    visitor = visitor_of(request)
    return _as_received(View.of(visitor.member_id).snapshot(actions.load(visitor), is_training()))


def preview(picks: Sequence[Pick]) -> dict[str, Any]:
    return _as_received(View.of(None).snapshot(Session(picks=tuple(picks)), training=False))


def is_training() -> bool:
    return Job.objects.filter(kind=TRAIN, state__in=Job.OPEN).exists()


def _discovery(session: Session) -> float:
    return DEFAULT_DISCOVERY if session.discovery is None else session.discovery


def _as_received(message: dict[str, Any]) -> dict[str, Any]:
    """Parts of a message are JSON already, and a template needs them parsed."""
    return orjson.loads(orjson.dumps(message))


def _member(standing: Standing, on_show: list[int]) -> dict[str, Any]:
    watchlist = standing.marks[Mark.Kind.WATCHLIST]
    return {"model": standing.state, "watchlist": [film for film in on_show if film in watchlist]}


def _shown(shelf: Shelf, pick: Pick) -> dict[str, Any] | None:
    shown = {pick.kind: pick.value, "liked": pick.liked}
    if pick.kind != "film":
        return shown
    row = shelf.find(pick.value)
    return None if row is None else shown | {"title": shelf.films[row].title, "year": shelf.films[row].year}
