"""The drawing tools: each turns the points that were clicked or dragged into a new thing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from smartrockets.editor.edits import Data, pair


class Tool(NamedTuple):
    label: str
    help: str
    make: Callable[[Sequence[complex]], Data] | None = None
    fewest_points: int = 0
    """For a tool that is clicked point by point."""


def _box(points: Sequence[complex]) -> Data:
    diagonal = points[-1] - points[0]
    size = complex(max(abs(diagonal.real), 4), max(abs(diagonal.imag), 4)) if diagonal else 80 + 80j
    return {"center": pair((points[0] + points[-1]) / 2), "size": pair(size)}


def _disc(points: Sequence[complex]) -> Data:
    return {"center": pair(points[0]), "radius": round(abs(points[-1] - points[0])) or 40}


def _chain(points: Sequence[complex]) -> Data:
    return {"points": [pair(point) for point in points]}


TOOLS = {
    "select": Tool("Select", "Click or drag a box to select; Shift adds. Drag to move, or drag a handle."),
    "rect": Tool("Rect", "Drag from one corner to the opposite one.", _box),
    "circle": Tool("Circle", "Drag from the centre outward.", _disc),
    "polygon": Tool(
        "Polygon", "Click each corner. Enter, or the first or last corner again, ends it.", _chain, 3
    ),
    "wall": Tool("Wall", "Drag a straight wall, or click each bend and press Enter.", _chain, 2),
    "wind": Tool(
        "Wind", "Drag a box, then drag its arrow.", lambda points: _box(points) | {"force": (0, 400)}
    ),
    "attractor": Tool(
        "Attractor", "Drag from the centre outward.", lambda points: _disc(points) | {"strength": 900}
    ),
}
