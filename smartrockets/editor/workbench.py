"""What the pointer and the keys do to a document. Places are in the level's own units."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
import shapely

from smartrockets.editor import edits
from smartrockets.editor.document import Document
from smartrockets.editor.edits import LISTS, Ref
from smartrockets.editor.handles import Handle, handles
from smartrockets.editor.tools import TOOLS
from smartrockets.errors import InputError
from smartrockets.level import Level, geometry

GRID = 20


class Workbench:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.tool = "select"
        self.snap = False
        self.reach = 8.0
        """How near a click must be. It follows the zoom."""
        self._selection: list[Ref] = []
        self.points: list[complex] = []
        """Of the thing being drawn."""
        self.band: tuple[complex, complex] | None = None
        """The corners of the selection box being dragged."""
        self.preview: tuple[Level, list[Ref]] | None = None
        """The level as the present drag would leave it, and what in it is changing."""
        self._drag: Callable[[complex], Level] | None = None
        self._pressed: complex | None = None
        self._dragged = False

    @property
    def level(self) -> Level:
        return self.preview[0] if self.preview else self.document.level

    @property
    def selection(self) -> list[Ref]:
        level = self.document.level
        return [r for r in self._selection if r.group not in LISTS or r.place < len(getattr(level, r.group))]

    def select(self, refs: list[Ref]) -> None:
        self._selection = list(dict.fromkeys(refs))

    def handles(self) -> list[Handle]:
        return handles(self.level, self.selection, self.reach, 15 if self.snap else 1) * (
            self.tool == "select"
        )

    def choose(self, tool: str) -> None:
        self.cancel()
        self.tool = tool

    def cancel(self) -> None:
        self.points, self.band, self.preview, self._drag, self._pressed = [], None, None, None, None

    def snapped(self, point: complex) -> complex:
        step = GRID if self.snap else 1
        return complex(round(point.real / step), round(point.imag / step)) * step

    def press(self, point: complex, add: bool = False) -> None:
        self._pressed, self._dragged = point, False
        if self.tool != "select":
            self._press_drawing(point)
        elif handle := self._handle_at(point):
            self._drag = (
                (lambda to: handle.drag(self.snapped(to))) if handle.kind != "rotate" else handle.drag
            )
        elif (ref := self.pick(point)) is None:
            self.select(self.selection * add)
            self.band = point, point
        elif add and ref in self.selection:
            self.select([other for other in self.selection if other != ref])
        else:
            if ref not in self.selection:
                self.select([*self.selection * add, ref])
            level, refs, grip = self.level, self.selection, edits.outline_of(self.level, ref).points[0]
            self._drag = lambda to: edits.moved(level, refs, self._offset(grip, to - point))

    def _offset(self, grip: complex, way: complex) -> complex:
        """With snap on, the thing's first point lands on the grid."""
        return self.snapped(grip + way) - grip if self.snap else self.snapped(way)

    def _press_drawing(self, point: complex) -> None:
        ends = self.points[:1] + self.points[-1:]
        if not any(abs(end - point) <= self.reach or end == self.snapped(point) for end in ends):
            self.points.append(self.snapped(point))
        elif len(self.points) >= TOOLS[self.tool].fewest_points:
            if self.tool == "wall" and len(self.points) > 2 and abs(ends[0] - point) <= self.reach:
                self.points.append(ends[0])
            self.finish()

    def hover(self, point: complex) -> None:
        """The pointer has moved, with its button down or not."""
        if self._pressed is not None and abs(point - self._pressed) > self.reach / 2:
            self._dragged = True
        with suppress(InputError):  # past a limit, the preview stays at the last place that was allowed
            if self.band:
                self.band = self.band[0], point
            elif self._drag and self._dragged:
                self.preview = self._drag(point), self.selection
            elif self.points:
                self.preview = self._drawn([*self.points, self.snapped(point)])

    def release(self, point: complex) -> None:
        if self._pressed is None:
            return
        self.hover(point)
        self._pressed = None
        if self.band:
            self.select(self.selection + self._within(*self.band))
        elif self._drag and self.preview:
            self.document.commit(self.preview[0])
        elif self.points:
            straight_wall = self.tool == "wall" and self._dragged and len(self.points) == 1
            if straight_wall or not TOOLS[self.tool].fewest_points:
                self.points.append(self.snapped(point) if self._dragged else self.points[0])
                self.finish()
            return
        self.cancel()

    def _drawn(self, points: list[complex]) -> tuple[Level, list[Ref]]:
        tool = TOOLS[self.tool]
        assert tool.make
        points = points + points[-1:] * (tool.fewest_points - len(points))
        return edits.added(self.document.level, [{"type": self.tool} | tool.make(points)])

    def finish(self) -> None:
        """End the thing being drawn, and select it."""
        points = self.points
        self.cancel()
        if points and len(points) >= TOOLS[self.tool].fewest_points:
            level, self._selection = self._drawn(points)
            self.document.commit(level)
            self.tool = "select"

    def _handle_at(self, point: complex) -> Handle | None:
        near = [handle for handle in self.handles() if abs(handle.place - point) <= self.reach]
        return min(near, key=lambda handle: abs(handle.place - point), default=None)

    def pick(self, point: complex) -> Ref | None:
        """The frontmost thing under a point or, failing that, within reach of it. Fields come last."""
        refs = edits.everything(self.level)
        gaps = geometry.distances([edits.outline_of(self.level, ref) for ref in refs], point)
        near = [(ref, gaps[i]) for i, ref in enumerate(refs) if gaps[i] <= self.reach][::-1]
        return min(near, key=lambda one: (one[0].group == "fields", max(one[1], 0)), default=(None,))[0]

    def _within(self, corner: complex, opposite: complex) -> list[Ref]:
        refs = edits.everything(self.level)
        outlines = [edits.outline_of(self.level, ref) for ref in refs]
        box = shapely.MultiPoint([(p.real, p.imag) for p in (corner, opposite)]).envelope
        touched = shapely.dwithin(geometry.cores(outlines), box, [outline.radius for outline in outlines])
        return [refs[index] for index in np.flatnonzero(touched)]

    def _commit(self, edit: Callable[[Level], Level]) -> None:
        self.cancel()
        self.document.commit(edit(self.document.level))

    def nudge(self, direction: complex, far: bool) -> None:
        step = (GRID if self.snap else 1) * (10 if far else 1)
        self._commit(lambda level: edits.moved(level, self.selection, direction * step))

    def delete(self) -> None:
        self._commit(lambda level: edits.removed(level, self.selection))
        self.select([])

    def delete_point(self, point: complex) -> None:
        """Take the corner under the pointer out of the selected polygon or wall."""
        if (handle := self._handle_at(point)) and handle.kind == "point":
            points = list(edits.data_of(self.level, self.selection[0])["points"])
            points.remove((handle.place.real, handle.place.imag))
            self._commit(lambda level: edits.changed(level, self.selection, lambda _: {"points": points}))

    def duplicate(self) -> None:
        self.cancel()
        level, self._selection = edits.duplicated(self.level, self.selection, GRID * (1 - 1j))
        self.document.commit(level)

    def undo(self) -> None:
        """While a thing is being drawn, this takes back its last point."""
        if self.points:
            self.points, self.preview = self.points[:-1], None
        else:
            self._through_history(self.document.undo)

    def redo(self) -> None:
        self._through_history(self.document.redo)

    def _through_history(self, move: Callable[[], None]) -> None:
        self.cancel()
        before = self.document.level
        move()
        if any(len(getattr(before, group)) != len(getattr(self.level, group)) for group in LISTS):
            self.select([])
