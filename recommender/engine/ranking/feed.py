"""The feed: look the picks up, score, vary, explain, suggest. Pages, the socket and the API all come through here."""

from typing import NamedTuple

from recommender.engine.index.shelf import Shelf
from recommender.engine.ranking.cues import cues_of
from recommender.engine.ranking.reasons import Reason, explain
from recommender.engine.ranking.scoring import Member, score
from recommender.engine.ranking.suggestions import suggest
from recommender.engine.ranking.variety import vary
from recommender.engine.request import NO_FILTERS, PAGE, Pick, Request


class Feed(NamedTuple):
    rows: list[int]  # best first
    reasons: list[Reason]
    tags: list[str]


def rank(shelf: Shelf, request: Request, member: Member | None = None) -> Feed:
    if member is None and not request.picks and request.among is None and request.filters == NO_FILTERS:
        return shelf.memo(_first_screen, 32)((request.discovery, request.limit))
    return _rank(shelf, request, member)


def warm_up(shelf: Shelf) -> None:
    """Compile the loops and fill the shelf's tables now, so that no click waits for that."""
    rank(shelf, Request())
    rank(shelf, Request([Pick("film", film.id, True) for film in shelf.films[:1]]))


def _first_screen(shelf: Shelf, settings: tuple[float, int]) -> Feed:
    """The same for every newcomer."""
    return _rank(shelf, Request(discovery=settings[0], limit=settings[1]), None)


def _rank(shelf: Shelf, request: Request, member: Member | None) -> Feed:
    cues = cues_of(shelf, request.picks)
    scores = score(shelf, request, cues, member)
    opening = not cues and (member is None or member.lasting is None)
    rows = vary(scores, cues, request.limit, opening) if request.discovery else scores.top(request.limit)[0]
    grounds = cues if cues or member is None else cues_of(shelf, member.favourites)
    tags = shelf.genres[:20] if opening else suggest(shelf, rows[:PAGE], scores.query, cues)
    return Feed(rows.tolist(), explain(shelf, rows, grounds), tags)
