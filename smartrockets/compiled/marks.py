"""Marking functions for the compiler. A mark only takes note, so the game never imports numba."""

import ctypes
import struct
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from smartrockets.compiled import library
from smartrockets.compiled.arguments import gather, kinds_of, words_of

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any
"""A row of an array of records."""

ENTRIES: list[Callable[..., Any]] = []
HELPERS: dict[Callable[..., Any], bool] = {}
"""For each, whether it is inlined."""


def compiled(function: Function) -> Function:
    """For what Python calls: with no keywords, and with arguments as `arguments.py` describes.

    It returns a whole number or nothing. Other threads run meanwhile.
    """
    ENTRIES.append(function)
    kinds, name = kinds_of(function), library.name_of(function)
    part, pack = library.part_of(function), struct.Struct(words_of(kinds)).pack

    @wraps(function)
    def call(*values: Any) -> int:
        result, error = ctypes.c_int64(), ctypes.c_void_p()
        if library.function(part, name)(result, error, pack(*gather(kinds, values, []))) > 0:
            raise IndexError(f"{function.__name__} was given arrays that do not fit each other")
        return result.value

    return cast(Function, call)


def jit(function: Function) -> Function:
    """For what compiled code calls."""
    HELPERS[function] = False
    return function


def inlined(function: Function) -> Function:
    """For what it calls so often that handing over the arguments would cost more than the work."""
    HELPERS[function] = True
    return function


def call_c(address: int, result: Any, arguments: tuple[Any, ...]) -> Any:
    """Call a C function whose result is of the type of `result`.

    A complex number is a struct of two doubles, a pair of integers one of two words, and a record an address.
    """
    raise TypeError("only compiled code can call C")
