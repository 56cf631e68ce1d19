import http.client
import ipaddress
import os
import socket
from argparse import ArgumentParser
from contextlib import closing, suppress
from typing import Any

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout
from recommender.catalogue.starter.load import load_starter_films
from recommender.ratings.starter import load_starter_ratings, starter_is_owed

from recommender.engine.refusal import Refusal
from recommender.members.accounts.setup import setup_path
from recommender.operations.commands import MatineeCommand
from recommender.releases.tasks import train_if_due
from recsite.listening import add_address_options, listen
from recsite.supervisor import Child, Supervisor


class Command(MatineeCommand):
    help = "Start the site: the web server, both workers and the scheduler."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_options(parser)
        parser.add_argument("--no-starter", action="store_true", help="leave an empty home empty")

    def handle(self, host: str, port: int, no_starter: bool, **options: Any) -> None:
        try:
            with FileLock(settings.HOME / "up.lock", timeout=0), listen(host, port) as listener:
                if not no_starter and starter_is_owed():
                    self.stderr.write("Loading the starter catalogue.", str)
                    load_starter_films()
                    load_starter_ratings()
                train_if_due()
                self.supervise(host, listener)
        except Timeout:
            raise Refusal(f"Matinee is already running on the home {settings.HOME}.") from None

    def supervise(self, host: str, listener: socket.socket) -> None:
        bound, port = listener.getsockname()[:2]
        everywhere = ipaddress.ip_address(bound).is_unspecified
        local = "127.0.0.1" if everywhere else bound
        os.environ["MATINEE_HOSTS"] = " ".join(
            [*settings.ALLOWED_HOSTS, *(_own_names() if everywhere else [_in_url(host)])]
        )
        address, first_admin = settings.PUBLIC_URL or f"http://{_in_url(local)}:{port}", setup_path()
        connection.close()
        with Supervisor() as supervisor:
            web = supervisor.add("serve", "--fd", str(listener.fileno()), inherits=[listener.fileno()])
            # The workers start second, so that the first page does not wait for TensorFlow to load.
            while not _answers(local, port, web):
                if supervisor.stopping.is_set():
                    return
            self.stdout.write(f"Matinee is running at {address}/ (Ctrl-C stops it).")
            if first_admin:
                self.stdout.write(f"Create the first admin with this one-time link: {address}{first_admin}")
            self.stdout.flush()
            supervisor.add("work", "personal")
            supervisor.add("work", "heavy")
            supervisor.add("schedule")
            supervisor.watch()


def _answers(host: str, port: int, web: Child) -> bool:
    if web.process.poll() is not None:
        raise Refusal("The web server could not start; its reason is above.")
    with suppress(OSError), closing(http.client.HTTPConnection(host, port, timeout=0.5)) as probe:
        probe.request("GET", "/healthz", headers={"Host": "localhost"})
        return bool(probe.getresponse().status)
    return False


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _own_names() -> list[str]:
    """What others on the network would type to reach this machine."""
    import psutil

    families = (socket.AF_INET, socket.AF_INET6)
    addresses = [each.address for card in psutil.net_if_addrs().values() for each in card if each.family in families]
    return [socket.gethostname(), f"{socket.gethostname()}.local", *map(_in_url, addresses)]
