"""The services of docker-compose.yml as local processes, each with a disk of its own."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path
from tempfile import NamedTemporaryFile

import yaml

from tests.servers import eventually, program
from tests.site import MANAGE, Site

ROOT = Path(__file__).parent.parent.parent


def compose_config(**variables):
    """Docker Compose's own reading of the file, given these variables and no others."""
    with NamedTemporaryFile() as empty:
        words = [program("docker-compose"), "--env-file", empty.name, "--profile", "gpu", "config"]
        return subprocess.run(words, cwd=ROOT, env={"PATH": os.defpath, **variables}, capture_output=True, text=True)


def compose_services(**variables):
    done = compose_config(**variables)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


class Container(Site):
    """A service's very command and environment. Only the places that Docker would provide are exchanged."""

    def __init__(self, service, home, places):
        super().__init__(home)
        self.service = service
        self.places = places | {"0.0.0.0": "127.0.0.1", "8000": str(self.port), "/tmp/pulse": f"{home}.pulse"}
        given = {name: self.local(value) for name, value in service["environment"].items() if value is not None}
        machine = {"PATH": f"{Path(MANAGE[0]).parent}:{os.defpath}", "AWS_EC2_METADATA_DISABLED": "true"}
        self.environment = machine | given | {"MATINEE_HOME": str(home)}

    def local(self, text):
        # The port goes first, before another replacement can bring in a number that holds it.
        for theirs in sorted(self.places, key=lambda place: place != "8000"):
            text = text.replace(theirs, self.places[theirs])
        return text

    def launch(self):
        with self.log.open("a") as log:
            words = [*MANAGE, *map(self.local, self.service["command"])]
            self.process = subprocess.Popen(words, env=self.environment, stdout=log, stderr=log)
        return self

    def is_healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        kind, *words = map(self.local, self.service["healthcheck"]["test"])
        return (
            subprocess.run(words, shell=kind == "CMD-SHELL", env=self.environment, capture_output=True).returncode == 0
        )

    def client(self, **options):
        """As the proxy would call it."""
        headers = {"X-Forwarded-Proto": "https", **options.pop("headers", {})}
        return super().client(headers=headers, **options)

    def cookie(self):
        with self.client() as client:
            return "; ".join(each.partition(";")[0] for each in client.get("/").headers.get_list("set-cookie"))


class Cluster(ExitStack):
    def __init__(self, folder, places, **variables):
        super().__init__()
        self.folder, self.places, self.variables = folder, places, variables
        self.services = compose_services(**variables)
        self.running = []

    def container(self, name):
        return Container(self.services[name], self.folder / f"{name}-{len(self.running)}", self.places)

    def start(self, name, count=1):
        for _ in range(count):
            self.running.append(self.enter_context(self.container(name).launch()))
        return self.running[-count:]

    def wait_until_healthy(self, containers):
        for container in containers:
            eventually(container.is_healthy, 120, pause=0.5)
