"""One visitor's click, from sending it over a real socket to reading the new feed, at two sizes of catalogue."""

import asyncio
from collections.abc import Callable
from typing import Any

import numpy as np

from benchmarks.homes import a_like, open_socket, report, running, timed
from recommender.engine.cues import cues_of
from recommender.engine.ranking import rank
from recommender.engine.request import PAGE, Pick, Request
from tests.servers import eventually
from tests.site import Site, cookie_header

SESSIONS, CLICKS = 30, 15
NARROW = {"min_year": 1980, "max_year": 1984, "min_rating": 7, "max_runtime": 120}


async def sessions(site: Site, cookie: Callable[[], str], filters: dict[str, Any] | None = None) -> list[float]:
    rng, times = np.random.default_rng(0), []
    for _ in range(SESSIONS):
        async with open_socket(site, cookie()) as link:
            await timed(link, 0, {"type": "set", "picks": [], "filters": filters})
            times += [await timed(link, number, a_like(rng)) for number in range(1, CLICKS + 1)]
    return times


def member_with_ratings(site: Site, count: int) -> str:
    """The cookies of a new member whose personal model is ready."""
    with site.client() as client:
        client.get("/account/signup/")
        passwords = dict.fromkeys(("password1", "password2"), "popcorn-at-nine")
        client.post(
            "/account/signup/",
            data={"username": "bench", **passwords, "csrfmiddlewaretoken": client.cookies["csrftoken"]},
        )
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        ratings = [{"film": f"movielens:{3 * number + 1}", "stars": 1 + number % 5} for number in range(count)]
        client.put("/api/v1/me/ratings", json={"ratings": ratings}).raise_for_status()
        eventually(lambda: client.get("/api/v1/me/model").json()["state"] == "ready", 300)
        return cookie_header(client)


def print_agreement() -> None:
    """How much of the exact top 24 the byte scan keeps. It runs in the site's shell."""
    from recommender.releases import live

    shelf, rng, kept = live.current().shelf, np.random.default_rng(0), []
    for size in list(range(1, CLICKS + 1)) * 10:
        picks = [Pick("film", shelf.films[shelf.row(a_like(rng)["film"])].id, True) for _ in range(size)]
        cues = cues_of(shelf, picks)
        exact = shelf.vectors.target @ shelf.model.query([cue.click for cue in cues]).vector
        exact[shelf.rows([int(pick.value) for pick in picks])] = -np.inf
        kept.append(np.isin(np.argsort(-exact)[:PAGE], rank(shelf, Request(picks, discovery=0)).rows).mean())
    print(f"    {np.mean(kept):.1%} of the exact top {PAGE} are kept")


def measure(film_count: int) -> None:
    with running(film_count) as site:
        report(f"{film_count:,} films", asyncio.run(sessions(site, site.cookie)))
        report(f"{film_count:,} films, narrow filters", asyncio.run(sessions(site, site.cookie, NARROW)))
        member = member_with_ratings(site, 2000)
        report(f"{film_count:,} films, a member with 2,000 ratings", asyncio.run(sessions(site, lambda: member)))
        print(site.command("shell", "-v0", "-c", "from benchmarks.clicks import print_agreement; print_agreement()"))


if __name__ == "__main__":
    measure(10_000)
    measure(100_000)
