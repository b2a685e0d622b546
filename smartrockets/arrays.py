"""Names for the kinds of array that the package passes around."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Points = NDArray[Any]
"""Positions, velocities or forces in the plane, as x + yj. numpy's stubs lose track of complex types."""


class Layout(NamedTuple):
    """What compiled code must know of an array."""

    dtype: np.dtype[Any]
    ndim: int
    strided: bool
    """Whether it may be a view with gaps, which is slower to go through."""

    def __str__(self) -> str:
        return f"{self.ndim} {'' if self.strided else 'unbroken '}dimensions of {self.dtype}"


def layout(dtype: Any, ndim: int = 1, *, strided: bool = False) -> Layout:
    return Layout(np.dtype(dtype), ndim, strided)


IntRow = Annotated[Ints, layout(np.int64)]
FloatRow = Annotated[Floats, layout(float)]
BoolRow = Annotated[Bools, layout(bool)]
PointRow = Annotated[Points, layout(complex)]
IntRows = Annotated[Ints, layout(np.int64, 2)]
PointRows = Annotated[Points, layout(complex, 2)]
FloatRows = Annotated[Floats, layout(float, 2)]
Genomes = Annotated[Floats, layout(float, 3)]
States = Annotated[Points, layout(complex, 3)]
"""Shape (genes + 1, rockets, 2): position and velocity as each gene begins."""


def to_xy(points: Points) -> Floats:
    """Shape (...) complex to shape (..., 2) real."""
    return np.ascontiguousarray(points)[..., None].view(np.float64)


def to_points(xy: Any) -> Points:
    """Shape (..., 2) real to shape (...) complex."""
    return np.ascontiguousarray(xy, dtype=np.float64).view(np.complex128)[..., 0]


def box_gap(points: Points | complex, center: Points | complex, half: Points | complex) -> Any:
    """How far points lie outside a box, along the axis on which that is more. Negative inside it."""
    offset = points - center
    return np.maximum(np.abs(offset.real) - half.real, np.abs(offset.imag) - half.imag)


def turned(points: Points | complex, turn: Points | complex) -> Any:
    """The product of the two. numpy's own is rounded differently from one processor to the next."""
    return points * turn.real + points * 1j * turn.imag
