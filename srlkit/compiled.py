"""Inner loops that numba compiles. Only feature-based models use them, so `parse` never loads numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    try:
        return cast(Function, njit(cache=True, nogil=True)(function))
    except RuntimeError:  # No folder is writable, so each process compiles for itself.
        return cast(Function, njit(nogil=True)(function))


def inlined(function: Function) -> Function:
    """For a step of a compiled loop. A real call would count references to every array it passes."""
    return cast(Function, njit(inline="always")(function))
