"""Names for the kinds of array that the package passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Points = NDArray[Any]
"""Positions, velocities or forces in the plane, as x + yj. numpy's stubs lose track of complex types."""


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
