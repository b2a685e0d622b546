"""Arithmetic on single numbers, for compiled code."""

import math

from smartrockets.compiled.marks import inlined


@inlined
def square(vector: complex) -> float:
    """Of its length."""
    return vector.real * vector.real + vector.imag * vector.imag


@inlined
def length(vector: complex) -> float:
    """`abs` takes several times as long, to guard against an overflow that cannot happen here."""
    return math.sqrt(square(vector))


@inlined
def scaled(vector: complex, factor: float) -> complex:
    """`*` would make the factor complex first, and do three times the work."""
    return complex(vector.real * factor, vector.imag * factor)


@inlined
def index_of(place: float, count: float) -> int:
    """Of the cell that a place is in. It is one of so many whatever the place, even NaN."""
    return int(min(place, count - 1)) if place > 0 else 0
