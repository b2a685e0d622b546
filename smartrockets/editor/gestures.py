"""Gestures: what happens between a press of the mouse button and the edit that it makes."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from smartrockets.arrays import Points
from smartrockets.editor import freehand, squares
from smartrockets.editor.picking import Picker
from smartrockets.editor.things import Edit, Ref, outline_of
from smartrockets.editor.transforms import Transform, transformed
from smartrockets.errors import InputError
from smartrockets.level import Level

SNAP_STEP = 20
MOST_LIVE_THINGS, _MOST_LIVE_POINTS = 40, 400
"""A larger selection cannot be rebuilt in every frame of a drag."""


def snapped(point: complex, to_grid: bool) -> complex:
    """The nearest point of the grid, or the nearest whole pixel."""
    step = SNAP_STEP if to_grid else 1
    return complex(round(point.real / step), round(point.imag / step)) * step


class Press(NamedTuple):
    """All that a gesture starts from. Places are in the level's own units."""

    level: Level
    point: complex
    reach: float
    """How near a click must be."""
    snap: bool
    mode: str
    """The chosen one of the tool's modes."""
    selection: list[Ref]
    under: list[Ref]
    """The things at the point, the best pick first."""

    def snapped(self, point: complex) -> complex:
        return snapped(point, self.snap)


class Gesture:
    """While it lasts, its attributes say what to draw."""

    preview: Edit | None = None
    """The level as it would be if the gesture ended now."""
    transform: Transform | None = None
    """In place of a preview: where the selection is going."""
    points: tuple[complex, ...] = ()
    """The corners of a line that is being drawn."""
    boxes: tuple[Points | complex, Points | complex] | None = None
    """The opposite corners of the boxes that have been swept."""

    def __init__(self, press: Press) -> None:
        self.start = press
        self.dragged = False

    def move(self, point: complex) -> None:
        if abs(point - self.start.point) > self.start.reach / 2:
            self.dragged = True
        if self.dragged:
            with suppress(InputError):  # past a limit, it stays at the last place that was allowed
                self._follow(point)

    def _follow(self, point: complex) -> None:
        raise NotImplementedError

    def press(self, point: complex) -> bool:
        """The button has gone down again. True where that ends the gesture."""
        return True

    def release(self, point: complex) -> bool:
        """True where that ends the gesture."""
        self.move(point)
        return True

    def result(self) -> Edit | None:
        """The edit to make. Raises InputError."""
        return self.preview


class Drag(Gesture):
    """Makes an edit from the place that the pointer is dragged to. A mere click does `on_click`."""

    def __init__(
        self, press: Press, edit: Callable[[complex], Edit], on_click: Callable[[], Edit] | None = None
    ) -> None:
        super().__init__(press)
        self._edit, self._on_click = edit, on_click

    def _follow(self, point: complex) -> None:
        self.preview = self._edit(point)

    def result(self) -> Edit | None:
        return self._on_click() if self.preview is None and self._on_click else self.preview


class Transforming(Gesture):
    """Moves, rotates or scales the selection. A large one is only rebuilt when it is let go."""

    def __init__(self, press: Press, transform_to: Callable[[complex], Transform]) -> None:
        super().__init__(press)
        self._transform_to = transform_to
        level, refs = press.level, press.selection
        self._live = len(refs) <= MOST_LIVE_THINGS and (
            sum(len(outline_of(level, ref).points) for ref in refs) <= _MOST_LIVE_POINTS
        )

    def _follow(self, point: complex) -> None:
        if self._live:
            self.preview = self._edit(self._transform_to(point))
        else:
            self.transform = self._transform_to(point)

    def _edit(self, transform: Transform) -> Edit:
        return Edit(transformed(self.start.level, self.start.selection, transform), self.start.selection)

    def result(self) -> Edit | None:
        return self._edit(self.transform) if self.transform else self.preview


class Band(Gesture):
    """Adds the things in a box to the selection."""

    def __init__(self, press: Press, picker: Picker) -> None:
        super().__init__(press)
        self._picker, self._end = picker, press.point

    def _follow(self, point: complex) -> None:
        self._end = point
        self.boxes = self.start.point, point

    def result(self) -> Edit:
        touched = self._picker.within(self.start.point, self._end) if self.dragged else []
        return Edit(self.start.level, self.start.selection + touched)


class Chain(Gesture):
    """Corners are clicked one by one, until the first or the last is clicked again.

    `make` is given the corners, and whether the line came back to its start.
    """

    def __init__(self, press: Press, make: Callable[[list[complex], bool], Edit], fewest: int) -> None:
        super().__init__(press)
        self._make, self._fewest = make, fewest
        self._closed, self._first_press = False, True
        self.points = (press.snapped(press.point),)

    def _follow(self, point: complex) -> None:
        points = [*self.points, self.start.snapped(point)]
        while len(points) < self._fewest:
            points.append(points[-1])
        self.preview = self._make(points, False)

    def _is_at(self, corner: complex, point: complex) -> bool:
        return abs(corner - point) <= self.start.reach or corner == self.start.snapped(point)

    def press(self, point: complex) -> bool:
        if self._is_at(self.points[0], point) or self._is_at(self.points[-1], point):
            self._closed = len(self.points) > 2 and self._is_at(self.points[0], point)
            return len(self.points) >= self._fewest
        self.points += (self.start.snapped(point),)
        return False

    def release(self, point: complex) -> bool:
        """A first drag draws one straight piece, which is all that a wall needs."""
        first, self._first_press = self._first_press, False
        if first and not self._is_at(self.points[0], point):
            self.points += (self.start.snapped(point),)
            return len(self.points) >= self._fewest
        return False

    def take_back(self) -> None:
        self.points, self.preview = self.points[:-1], None

    def result(self) -> Edit | None:
        return self._make(list(self.points), self._closed) if len(self.points) >= self._fewest else None


class Stroke(Gesture):
    """A freehand line, simplified as it is drawn."""

    def __init__(self, press: Press, make: Callable[[tuple[complex, ...]], Edit]) -> None:
        super().__init__(press)
        self._make = make
        self._trace = [press.snapped(press.point)]

    def _follow(self, point: complex) -> None:
        if (point := self.start.snapped(point)) != self._trace[-1]:
            self._trace.append(point)
            self.points = tuple(freehand.simplified(self._trace, self.start.reach / 4))

    def result(self) -> Edit:
        return self._make(self.points)


class Painting(Gesture):
    """Paints or erases squares, along the pointer's path or in a box."""

    def __init__(self, press: Press, solid: bool, box: bool) -> None:
        super().__init__(press)
        self.solid, self._box = solid, box
        self._sheet = squares.Sheet.of(press.level, press.under + press.selection)
        first = self._square_at(press.point)
        self._blocks = [(first, first)]
        self.boxes = self._sheet.boxes(self._blocks)

    def _square_at(self, point: complex) -> complex:
        """Paint stays within the level, however far past its edge the pointer swings."""
        if self.solid:
            width, height = self.start.level.size
            point = complex(min(max(point.real, 0), width - 0.01), min(max(point.imag, 0), height - 0.01))
        return self._sheet.square_at(point)

    def _follow(self, point: complex) -> None:
        square, previous = self._square_at(point), self._blocks[-1][0]
        if self._box:
            self._blocks = [(previous, square)]
        else:
            self._blocks += [(each, each) for each in squares.line_of(previous, square)]
        self.boxes = self._sheet.boxes(list(set(self._blocks)))

    def result(self) -> Edit:
        return squares.painted(self.start.level, self._sheet, self._blocks, self.solid)
