import json
from concurrent.futures import ThreadPoolExecutor, wait
from zipfile import ZipFile

import pytest

from tests.site import Site

FILMS = "SELECT count(*) FROM catalogue_film"


def contents(archive):
    """Rows as values, because PostgreSQL reorders the keys of JSON."""
    with ZipFile(archive) as opened:
        entries = {name: opened.read(name) for name in opened.namelist() if name != "manifest.json"}
    return {
        name: sorted(map(json.loads, data.splitlines()), key=lambda row: str(row[0])) if "tables/" in name else data
        for name, data in entries.items()
    }


def altered(archive, path, changes):
    with ZipFile(archive) as old, ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, changes.get(name, bytes)(old.read(name)))
    return path


def manifest_with(**values):
    return {"manifest.json": lambda old: json.dumps(json.loads(old) | values)}


@pytest.fixture(scope="module")
def taken(site, tmp_path_factory):
    """A backup of the running site, made while a visitor clicks."""
    archive, cookie = tmp_path_factory.mktemp("backup") / "site.zip", site.cookie()
    token = site.command("create_token", "--create", "Zoë").strip()
    with site.client(headers={"Authorization": f"Bearer {token}"}) as client:
        client.put("/api/v1/me/ratings", json={"ratings": [{"film": "movielens:1", "stars": 4.5}]}).raise_for_status()
    with site.tab(cookie) as tab, ThreadPoolExecutor() as pool:
        tab.send("like", tag="Western")
        backup = pool.submit(site.command, "backup", archive)
        while not wait([backup], 0.05).done:
            assert tab.send("like", tag="Western")["type"] == "recommendations"
    assert backup.result().strip() == str(archive)
    return archive, cookie, token


def test_a_site_moves_to_postgresql_and_s3_and_back_without_a_change(taken, tmp_path, postgres, s3):
    archive, cookie, token = taken
    there = Site(tmp_path / "there", DATABASE_URL=postgres.new_database("moved"), **s3.new_bucket("moved"))
    there.command("restore", archive)
    there.command("backup", tmp_path / "there.zip")
    back = Site(tmp_path / "back")
    back.command("restore", tmp_path / "there.zip")
    back.command("backup", tmp_path / "back.zip")
    assert contents(archive) == contents(tmp_path / "there.zip") == contents(tmp_path / "back.zip")
    assert archive.stat().st_mode & 0o077 == 0

    with there.start("serve"), there.tab(cookie) as tab, there.client() as client:
        assert (tab.first["trained"], tab.first["session"]["picks"]) == (True, [{"tag": "Western", "liked": True}])
        rating = {"ratings": [{"film": "movielens:2", "stars": 3}]}  # a new row, which needs its sequence moved on
        assert client.put("/api/v1/me/ratings", json=rating, headers={"Authorization": f"Bearer {token}"}).is_success


def test_data_is_overwritten_only_when_asked(taken, spare_site):
    zoe = "SELECT count(*) FROM auth_user WHERE username = 'Zoë'"
    refused = spare_site.attempt("restore", taken[0])
    assert (refused.returncode, "--replace" in refused.stderr, spare_site.query(zoe)) == (1, True, [(0,)])
    spare_site.command("restore", taken[0], "--replace")
    assert spare_site.query(zoe) == [(1,)]


def test_a_running_site_is_not_restored_over(taken, site):
    assert "already running" in site.attempt("restore", taken[0], "--replace").stderr


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        (None, "cut off"),
        (manifest_with(format=2), "newer Matinee"),
        (manifest_with(migrations=[["catalogue", "9999_later"]]), "newer Matinee"),
        ({"tables/auth_user.jsonl": lambda old: old.splitlines()[0]}, "nothing was changed"),
    ],
)
def test_a_faulty_archive_changes_nothing(taken, spare_site, tmp_path, changes, complaint):
    faulty = tmp_path / "faulty.zip"
    if changes:
        altered(taken[0], faulty, changes)
    else:
        faulty.write_bytes(taken[0].read_bytes()[:-5000])
    before = spare_site.query("SELECT id, title, (SELECT count(*) FROM ratings_rating) FROM catalogue_film")
    refused = spare_site.attempt("restore", faulty, "--replace")
    assert (refused.returncode, complaint in refused.stderr, "Traceback" in refused.stderr) == (1, True, False)
    assert spare_site.query("SELECT id, title, (SELECT count(*) FROM ratings_rating) FROM catalogue_film") == before


def test_an_archive_of_older_tables_is_restored_and_then_migrated(spare_site, tmp_path):
    spare_site.command("migrate", "admin", "0001")
    spare_site.command("backup", tmp_path / "old.zip")
    restored = Site(tmp_path / "restored")
    restored.command("restore", tmp_path / "old.zip")
    applied = "SELECT count(*) FROM django_migrations WHERE app = 'admin'"
    assert (spare_site.query(applied), restored.query(applied)) == ([(1,)], [(3,)])
    assert restored.query(FILMS) == [(120,)]
