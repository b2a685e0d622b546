"""Genes as small tiles."""

import numpy as np

from smartrockets.arrays import Array, Bools, Floats, Points
from smartrockets.flight.genes import to_vectors
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks


def gene_tiles(
    centers: Points, side: float, genes: Floats, colors: Array, mutated: Bools | bool = False
) -> Marks:
    """Each shows its thrust. Mutated ones are round."""
    tiles = m.boxes(centers - side * (0.46 + 0.46j), centers + side * (0.46 + 0.46j), colors)
    tiles[:, m.RADIUS] = np.where(mutated, side, 2)
    ways = to_vectors(genes).conj() * side * 0.36
    return m.joined(tiles, m.lines(centers - ways, centers + ways, theme.SPACE, side / 11, taper=0.8))
