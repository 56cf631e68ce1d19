import shutil

import pytest

from tests.site import Site


@pytest.fixture(scope="session")
def trained_archive(trained_home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    Site(shutil.copytree(trained_home, folder / "home")).command("backup", folder / "trained.zip")
    return folder / "trained.zip"
