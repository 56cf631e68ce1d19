"""A sign of life from a worker or the scheduler, which have no port for a health check to ask."""

from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path

from celery.utils.dispatch import Signal


def add_pulse_option(parser: ArgumentParser) -> None:
    parser.add_argument("--pulse", type=Path, metavar="FILE", help="touch this file at every task")


def touch_on(signal: Signal, file: Path | None) -> None:
    def touch(**_: object) -> None:
        if file:
            with suppress(OSError):
                file.touch()

    signal.connect(touch, weak=False)
