"""Work on rows of arrays, for compiled code. numba's own ways of doing it take seconds to compile."""

import numpy as np

from smartrockets.arrays import Array, Ints
from smartrockets.compiled.marks import inlined, jit


@jit
def filled(count: int, value: int) -> Ints:
    values = np.empty(count, np.int64)
    for place in range(count):
        values[place] = value
    return values


@inlined
def copy_row(source: Array, row: int, target: Array, to_row: int) -> None:
    old, new = source[row].flat, target[to_row].flat
    for place in range(min(len(old), len(new))):
        new[place] = old[place]
