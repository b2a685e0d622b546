"""How arguments reach machine code: as a row of 64-bit words, which `compiler.py` reads back.

An argument's annotation gives its kind: int, bool, float, complex, a random Generator, an array annotated
with its `Layout`, or a named tuple of those.
"""

from collections.abc import Sequence
from typing import Any, get_type_hints

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Layout

Kinds = tuple[Any, ...]
_WORDS = {int: "q", bool: "q", float: "d", complex: "dd", Generator: "Q"}


class Group(tuple[Any, ...]):
    """The kinds of a named tuple's fields."""

    of: Any


def kinds_of(annotated: Any) -> Kinds:
    """Those of a function's arguments, or of a named tuple's fields."""
    hints = get_type_hints(annotated, include_extras=True)
    return tuple(_kind(hint) for name, hint in hints.items() if name != "return")


def _kind(hint: Any) -> Any:
    if hint in _WORDS:
        return hint
    if hasattr(hint, "__metadata__"):
        return hint.__metadata__[0]
    group = Group(kinds_of(hint))
    group.of = hint
    return group


def words_of(kinds: Kinds) -> str:
    """As a format for `struct`."""
    return "".join(words_of(kind) if type(kind) is Group else _WORDS.get(kind, "Q") for kind in kinds)


def gather(kinds: Kinds, values: Sequence[Any], words: list[Any]) -> list[Any]:
    """Add some arguments' words to a list. They are good for as long as the arguments are kept."""
    for kind, value in zip(kinds, values, strict=True):
        if type(kind) is Layout:
            fits = isinstance(value, np.ndarray) and value.dtype == kind.dtype and value.ndim == kind.ndim
            if not (fits and (kind.strided or value.flags.c_contiguous)):
                raise ValueError(f"expected {kind}; found {value!r}")
            words.append(id(value))  # its address, which is far quicker to get than that of its data
        elif type(kind) is Group:
            gather(kind, value, words)
        elif kind is Generator:
            words.append(value.bit_generator.ctypes.bit_generator.value)
        elif kind is complex:
            words += value.real, value.imag
        else:
            words.append(value)
    return words
