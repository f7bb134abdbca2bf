"""Compiling inner loops with numba."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

from numba import njit

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def kernel(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile `function` on its first call. The compiled code lets other threads run beside it.

    Kernels that call each other must stay in one file: numba's cache misses edits elsewhere.
    """
    try:
        compiled = njit(function, cache=True, nogil=True)
    except RuntimeError:
        # Neither the install nor the home folder is writable, so each process compiles anew.
        compiled = njit(function, nogil=True)
    return cast(Callable[Arguments, Result], compiled)


def inlined(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Compile an inner loop that only kernels call. It can neither make an array nor return one.

    In exchange numba counts no references in it, which otherwise takes up to two thirds of a
    loop's time. A division by zero gives infinity, as in numpy.
    """
    options: dict[str, Any] = {"error_model": "numpy", "forceinline": True, "_nrt": False}
    return cast(Callable[Arguments, Result], njit(function, **options))
