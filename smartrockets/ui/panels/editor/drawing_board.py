"""The editor's canvas: the level and its swarm, under the selection, its handles and any problems."""

from collections.abc import Sequence

from smartrockets.editor import edits
from smartrockets.editor.squares import Sheet
from smartrockets.editor.things import Ref, exists, part_of
from smartrockets.editor.workbench import Workbench
from smartrockets.flight import DT
from smartrockets.level import Level, Problem
from smartrockets.memo import Memo
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.scene import Scene
from smartrockets.picture.theme import faded
from smartrockets.ui.context import RIGHT_BUTTON, Ui
from smartrockets.ui.panels.editor import overlay
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect

_REACH = 8
"""How near a click must be, in points of the screen."""
_MOST_TO_REDRAW = 300
"""With more obstacles, redrawing would delay a drag, so what is dragged also stays in its old place."""
_SCENERY = ("obstacles", "fields")


class DrawingBoard:
    def __init__(self, bench: Workbench, swarm: SwarmPanel) -> None:
        self._bench, self._swarm = bench, swarm
        self._pointer = 0j
        self._backdrop, self._changing = Memo(_without_scenery), Memo(_scene_of)
        self._selection, self._problems = Memo(overlay.selection), Memo(_problem_marks)
        self._hovered = Memo(_hover_marks)

    def pointer(self, ui: Ui) -> complex | None:
        """Where in the level the pointer is, if it is over it."""
        camera = self._swarm.stage.camera
        return camera.to_level(ui.pointer) if ui.over(camera.level_rect) else None

    def show(self, ui: Ui, rect: Rect, problems: Sequence[Problem], extra: Marks, rockets: bool) -> None:
        bench, stage = self._bench, self._swarm.stage
        stage.camera.frame(rect, bench.level.size)
        self._take_input(ui, rect)
        stage.steer(ui, rect)
        if not ui.paint.on:
            return
        standing, changing = bench.document.level, None
        if bench.preview:
            standing = self._backdrop(standing, tuple(bench.preview.refs))
            changing = self._changing(*bench.preview)
        stage.draft = changing
        with self._swarm.showing(ui, rect, standing, rockets=rockets):
            if changing:
                stage.draw(ui, m.joined(changing.furniture(), changing.movers(bench.time), changing.signs))
            stage.draw(ui, extra)
        stage.draft = None
        # Not clipped to the level, since obstacles and their handles may reach past its edges.
        with ui.paint.within(rect.inset(-4)):
            faults = self._problems(bench.document.level, problems)
            marks = m.joined(faults, self._under_pointer(ui, rect), self._selected(), self._handles(ui))
            stage.draw(ui, marks)

    def _take_input(self, ui: Ui, rect: Rect) -> None:
        bench, camera = self._bench, self._swarm.stage.camera
        point = camera.to_level(ui.pointer)
        bench.reach, bench.time = _REACH / camera.scale, self._swarm.clock * DT
        if press := ui.grab("canvas", rect.inset(-4)):
            bench.press(point, add=press.shift)
        elif ui.let_go("canvas"):
            bench.release(point)
        elif ui.event and ui.event.kind == "press" and ui.event.value == RIGHT_BUTTON and ui.over(rect):
            bench.delete_point(point)
        elif ui.enabled and point != self._pointer:
            bench.hover(point)
        self._pointer = point

    def _selected(self) -> Marks:
        bench, gesture = self._bench, self._bench.gesture
        if preview := bench.preview:
            marks = self._selection(*preview)
        elif bench.tool in ("paint", "erase", "pen"):  # an outline would hide what is being drawn
            marks = m.NOTHING
        else:
            marks = self._selection(bench.document.level, bench.selection)
        if gesture is None:
            return marks
        if gesture.transform:
            marks = overlay.carried(marks, gesture.transform)
        return m.joined(marks, overlay.swept(gesture))

    def _handles(self, ui: Ui) -> Marks:
        bench = self._bench
        hovered = None if bench.gesture or not ui.enabled else bench.handle_at(self._pointer)
        if hovered:
            place = self._swarm.stage.camera.to_screen(hovered.place)
            ui.tip = Rect(place.real - _REACH, place.imag - _REACH, 2 * _REACH, 2 * _REACH), hovered.tip
        return m.joined(*(overlay.handle(handle, handle is hovered) for handle in bench.handles()))

    def _under_pointer(self, ui: Ui, rect: Rect) -> Marks:
        """What a press would act on."""
        bench, level = self._bench, self._bench.document.level
        if bench.gesture or ui.grabbed or not ui.over(rect):
            return m.NOTHING
        if bench.tool in ("paint", "erase"):
            sheet = Sheet.of(level, bench.things_at(self._pointer) + bench.selection)
            square = sheet.square_at(self._pointer)
            return m.boxes(*sheet.boxes([(square, square)]), theme.ACCENT, stroke=1.5)
        if bench.tool in ("select", "door", "motion") and (under := bench.things_at(self._pointer)):
            return self._hovered(level, under[0])
        return m.NOTHING


def _hover_marks(level: Level, ref: Ref) -> Marks:
    return overlay.outlines(level, [ref], faded(theme.ACCENT, 0.7), 2.5)


def _problem_marks(level: Level, problems: Sequence[Problem]) -> Marks:
    return overlay.outlines(level, [Ref.at_fault(problem) for problem in problems], theme.BAD, 6)


def _without_scenery(level: Level, refs: Sequence[Ref]) -> Level:
    """The level without the obstacles and fields being dragged. It stays one picture for the whole drag."""
    dragged = [ref for ref in refs if ref.group in _SCENERY and exists(level, ref)]
    return edits.without(level, dragged) if dragged and len(level.obstacles) <= _MOST_TO_REDRAW else level


def _scene_of(level: Level, refs: Sequence[Ref]) -> Scene:
    """All the goals, and only those obstacles and fields that are changing."""
    only = {group: tuple(part_of(level, ref) for ref in refs if ref.group == group) for group in _SCENERY}
    return Scene(level.model_copy(update=only))
