import re
import subprocess
import sys
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from tests.deployment.cluster import ROOT
from tests.servers import eventually
from tests.site import Site


def test_an_installed_wheel_runs_up_with_its_pages_and_the_starter(tmp_path, monkeypatch):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    installed = tmp_path / "installed"
    options = ["--quiet", "--no-deps", "--no-index", "--no-compile", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, "--target", installed, wheel], check=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tests.site.MANAGE", [str(installed / "bin" / "matinee")])
    site = Site(tmp_path / "home", PYTHONPATH=str(installed))
    with site.start("up"), site.client() as client:
        search_path = eventually(lambda: site.child("serve")).environ()["PYTHONPATH"]
        assert ROOT not in map(Path, search_path.split(":"))
        for page in ("/", "/account/login/"):
            assets = re.findall(r'"(/static/[^"#]+)', client.get(page).raise_for_status().text)
            assert assets and all(client.get(asset).is_success for asset in set(assets))
        films = client.post("/api/v1/recommend", json={"liked": ["movielens:1"]}).json()["films"]
        assert "Toy Story 2" in [film["title"] for film in films]
        assert site.query("SELECT count(*) FROM ratings_rater") == [(671,)]
        assert site.query("SELECT synopsis_credit FROM catalogue_film WHERE movielens_id = 1") == [("model-written",)]
