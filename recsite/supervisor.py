"""Keeps a few child processes running, and leaves none behind."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

logger = logging.getLogger(__name__)

LIFELINE = "MATINEE_LIFELINE"
RESTART_PAUSE_SECONDS = 2
GRACE_SECONDS = 3


class Child:
    """A Matinee command in a process group of its own, so that whatever it starts ends with it."""

    def __init__(self, words: Sequence[str], inherits: Sequence[int] = ()) -> None:
        self.words, self.inherits = words, inherits
        self.start()

    def start(self) -> None:
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "recsite", *self.words],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), LIFELINE: "stdin"},
            stdin=subprocess.PIPE,
            pass_fds=self.inherits,
            process_group=0,
        )

    def signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def kill(self) -> None:
        self.signal(signal.SIGKILL)
        self.process.communicate()


class Supervisor:
    def __init__(self) -> None:
        self.children: list[Child] = []
        self.stopping = threading.Event()

    def __enter__(self) -> Self:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: self.stopping.set())
        return self

    def __exit__(self, *_: object) -> None:
        for child in self.children:
            child.signal(signal.SIGTERM)
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self.children:
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(max(deadline - time.monotonic(), 0))
            child.kill()

    def add(self, *words: str, inherits: Sequence[int] = ()) -> Child:
        self.children.append(Child(words, inherits))
        return self.children[-1]

    def watch(self) -> None:
        """Restart any child that dies, until a signal asks for the end."""
        while not self.stopping.wait(0.25):
            for child in self.children:
                if child.process.poll() is not None and time.monotonic() - child.started > RESTART_PAUSE_SECONDS:
                    logger.warning(
                        "`%s` ended with %s, and is started again.", " ".join(child.words), child.process.returncode
                    )
                    child.kill()  # whatever it left running
                    child.start()


def end_with_supervisor() -> None:
    """In a child: the supervisor holds standard input open, so its end means that the supervisor was killed."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.killpg(os.getpgrp(), signal.SIGKILL)

    if os.environ.pop(LIFELINE, None):
        threading.Thread(target=wait, daemon=True).start()
