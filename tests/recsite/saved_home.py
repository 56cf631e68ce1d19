"""Makes saved_home.zip: python -m tests.recsite.saved_home

Run it only to add a home in newer formats under another name. The old ones stay, as they are what people have.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_LZMA, ZipFile

from benchmarks.drill import SMALL
from tests import planted
from tests.servers import eventually
from tests.site import Site

SAVED = Path(__file__).with_name("saved_home.zip")
COOKIE = "matinee=" + "saved-visitor".ljust(32, "-")
STARS = {"Western": 5, "Horror": 1}


def live_in(site):
    """A visitor's session, and a member with ratings, a watchlist, an imported history and a personal model."""
    token = site.command("create_token", "--create", "ada").strip()
    (site.home / "token").write_text(token)
    with site.start(), site.tab(COOKIE) as tab, site.client(headers={"Authorization": f"Bearer {token}"}) as client:
        tab.send("like", film="movielens:61")
        tab.send("dislike", tag="Romance")
        ratings = [
            {"film": f"movielens:{film}", "stars": STARS[genre]}
            for genre in STARS
            for film in planted.ids_of(genre)[1:]
        ]
        client.put("/api/v1/me/ratings", json={"ratings": ratings}).raise_for_status()
        client.put("/api/v1/me/lists/watchlist/movielens:41").raise_for_status()
        history = b"title,year,rating\nNot in the Catalogue,1999,4\n"
        client.post("/api/v1/me/imports", files={"file": ("history.csv", history)}).raise_for_status()
        eventually(lambda: client.get("/api/v1/me/model").json()["state"] == "ready", 300)


def make(path):
    with TemporaryDirectory() as folder:
        site = Site(Path(folder, "home"), **SMALL).plant()
        site.command("train")
        live_in(site)
        site.query("VACUUM")
        with ZipFile(path, "x", ZIP_LZMA) as archive:
            for file in [site.home / "matinee.db", site.home / "token", *(site.home / "files").rglob("*.*")]:
                archive.write(file, file.relative_to(site.home))


if __name__ == "__main__":
    make(sys.argv[1] if sys.argv[1:] else SAVED)
