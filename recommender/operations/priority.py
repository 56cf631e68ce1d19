"""Giving way to clicks."""

import os
import sys

import psutil


def lower_priority(niceness: int) -> None:
    os.nice(niceness)
    if sys.platform == "linux":
        # There each thread has a priority of its own, and BLAS started its threads when NumPy was imported.
        for thread in psutil.Process().threads():
            os.setpriority(os.PRIO_PROCESS, thread.id, os.nice(0))
