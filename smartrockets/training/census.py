"""The families of a run over time, and how widely its flights ended."""

import numpy as np

from smartrockets.arrays import Array, Points
from smartrockets.evolution.families import COLORS, colors_of

MOST_ROWS = 2048
ROW = np.dtype(
    [
        ("generation", "<i8"),
        ("end_spread", "<f4"),  # the root mean square distance, in px, of the end points from their middle
        ("families", "<f4", COLORS),  # each colour's share of the swarm
    ]
)
NO_CENSUS = np.empty(0, ROW)


def counted(census: Array, generation: int, lines: Array, ends: Points) -> Array:
    """With a row for the latest generation. A long run keeps every second row, then every fourth."""
    offsets = ends - ends.sum() / len(ends)
    spread = np.sqrt(np.vdot(offsets, offsets).real / len(ends))
    shares = np.bincount(colors_of(lines), minlength=COLORS) / len(lines)
    stride = 1 << ((generation - 1) // MOST_ROWS).bit_length()
    kept = census if stride == 1 else census[(census["generation"] - 1) % stride == 0]
    row = np.array([(generation, spread, shares)], ROW)
    return np.frombuffer(kept.tobytes() + row.tobytes(), ROW)  # far quicker than concatenating records


def checked_census(census: Array) -> Array:
    """One from a file. Raises ValueError where it makes no sense."""
    fits = census.dtype == ROW and census.ndim == 1 and len(census) <= MOST_ROWS + 1
    if fits and np.isfinite(census["end_spread"]).all() and np.isfinite(census["families"]).all():
        return census
    raise ValueError("its census does not fit the rest")
