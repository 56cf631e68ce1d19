"""Loops that run on every click, compiled by Numba.

A click takes hundreds of small steps over a few dozen films. As NumPy calls, each costs more to start than to do.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

# Sums may be reordered, so that they use SIMD. Infinities keep their meaning.
ARITHMETIC = {"reassoc", "contract"}


def compiled(function: Function) -> Function:
    """Compile on the first call, so that a process that ranks nothing never imports Numba.

    The machine code is cached on disk until the function's own file changes. So the function must call no other
    compiled one, and must read no tunable constant of another file.
    """

    @cache
    def machine_code() -> Function:
        import numba

        return cast(Function, numba.njit(function, cache=True, fastmath=ARITHMETIC))

    return cast(Function, wraps(function)(lambda *arguments: machine_code()(*arguments)))
