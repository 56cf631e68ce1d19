"""Open sockets that each click every 10 s: at rest, during training and its release, and during an import."""

import argparse
import asyncio
import gc
import resource
import time
from contextlib import AsyncExitStack

import numpy as np
import psutil
from websockets.asyncio.client import ClientConnection

from benchmarks import generated
from benchmarks.homes import TRAINED_FILMS, a_like, new_cookie, open_socket, report, running, timed
from tests.site import Site

PAUSE = 10
LONGEST_SECONDS = 1200


async def keep_clicking(link: ClientConnection, seed: int, times: list[float]) -> None:
    rng = np.random.default_rng(seed)
    first = time.monotonic() + PAUSE * rng.random()
    for number in range(LONGEST_SECONDS // PAUSE):
        # By the clock, so that a slow answer does not spare the site the next click.
        await asyncio.sleep(first + number * PAUSE - time.monotonic())
        times.append(await timed(link, number, a_like(rng) if number % 16 < 15 else {"type": "reset"}))


def web_megabytes(site: Site) -> float:
    web = next(child for child in psutil.Process(site.process.pid).children() if "serve" in child.cmdline())
    return float(web.memory_info().rss / 1e6)


async def measure(site: Site, sockets: int) -> None:
    more = generated.write_films(site.home / "more.csv", generated.films(100_000)[TRAINED_FILMS:])
    phases = {
        "at rest": lambda: time.sleep(40),
        "during full training": lambda: site.command("train"),
        "while its release is loaded and pushed": lambda: time.sleep(20),
        "during an import of 90,000 films": lambda: site.command("import_films", more),
    }
    times: list[float] = []
    async with AsyncExitStack() as stack:
        links = [await stack.enter_async_context(open_socket(site, new_cookie())) for _ in range(sockets)]
        gc.freeze()  # or this process's pauses to look over its sockets would count as the site's
        visitors = [asyncio.create_task(keep_clicking(link, seed, times)) for seed, link in enumerate(links)]
        for name, work in phases.items():
            times.clear()
            await asyncio.to_thread(work)
            report(name, times)
            print(f"    {len(times):,} clicks; the web process holds {web_megabytes(site):.0f} MB")
        for visitor in visitors:
            if not visitor.cancel():
                visitor.result()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sockets", type=int, default=2000)
    count = parser.parse_args().sockets
    resource.setrlimit(resource.RLIMIT_NOFILE, (count + 1024, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    with running(TRAINED_FILMS) as started:
        asyncio.run(measure(started, count))
