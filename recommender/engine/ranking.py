"""The feed: look the picks up, score, vary, explain, suggest. Pages, the socket and the API all come through here."""

from typing import NamedTuple

from recommender.engine.cues import cues_of
from recommender.engine.reasons import Reason, explain
from recommender.engine.request import PAGE, Request
from recommender.engine.scoring import Member, score
from recommender.engine.shelf import Shelf
from recommender.engine.suggestions import suggest
from recommender.engine.variety import vary


class Feed(NamedTuple):
    rows: list[int]  # best first
    reasons: list[Reason]
    tags: list[str]


def rank(shelf: Shelf, request: Request, member: Member | None = None) -> Feed:
    cues = cues_of(shelf, request.picks)
    scores = score(shelf, request, cues, member)
    opening = not cues and (member is None or member.lasting is None)
    rows = vary(scores, cues, request.limit, opening) if request.discovery else scores.top(request.limit)[0].tolist()
    grounds = cues if cues or member is None else cues_of(shelf, member.favourites)
    tags = shelf.genres[:20] if opening else suggest(shelf, rows[:PAGE], scores.query, cues)
    return Feed(rows, explain(shelf, rows, grounds), tags)
