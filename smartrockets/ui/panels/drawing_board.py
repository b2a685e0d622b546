"""The editor's canvas: the level with its selection, handles and problems."""

from collections.abc import Sequence

import numpy as np

from smartrockets.editor import edits
from smartrockets.editor.edits import LISTS, Ref
from smartrockets.editor.handles import Handle
from smartrockets.editor.workbench import Workbench
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.scene import Scene
from smartrockets.picture.theme import Color, faded
from smartrockets.ui.context import RIGHT_BUTTON, Ui
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect

_MOST_OUTLINES = 300


class DrawingBoard:
    def __init__(self, bench: Workbench, swarm: SwarmPanel) -> None:
        self._bench, self._swarm = bench, swarm
        self._rest: tuple[Level, list[Ref], Level] | None = None
        self._outlined: tuple[Level | None, Marks] = None, m.NOTHING
        self._pointer = 0j

    def show(self, ui: Ui, rect: Rect, at_fault: Sequence[Ref], extra: Marks, rockets: bool) -> None:
        bench, stage = self._bench, self._swarm.stage
        self._take_input(ui, rect)
        stage.steer(ui, rect)
        if not ui.paint.on:
            stage.camera.frame(rect, bench.level.size)
            return
        with self._swarm.showing(ui, rect, self._standing(), rockets=rockets):
            stage.draw(ui, m.joined(self._changing(), extra))
        # Not clipped to the level, since obstacles and their handles may reach past its edges.
        with ui.paint.within(rect.inset(-6)):
            parts = [
                _outlines(bench.level, at_fault, theme.BAD, 6),
                _outlines(bench.level, bench.selection, theme.TEXT, 2.5),
            ]
            parts += [self._homes(), *(_handle(handle) for handle in bench.handles())]
            parts.append(m.discs(np.array(bench.points, complex), theme.ACCENT, grow=3.5))
            if bench.band:
                parts += [
                    m.boxes(*bench.band, faded(theme.ACCENT, 0.12)),
                    m.boxes(*bench.band, theme.ACCENT, stroke=1),
                ]
            stage.draw(ui, m.joined(*parts))

    def _take_input(self, ui: Ui, rect: Rect) -> None:
        bench, camera = self._bench, self._swarm.stage.camera
        point, bench.reach = camera.to_level(ui.pointer), 8 / camera.scale
        if press := ui.grab("canvas", rect):
            bench.press(point, add=press.shift)
        elif ui.let_go("canvas"):
            bench.release(point)
        elif ui.event and ui.event.kind == "press" and ui.event.value == RIGHT_BUTTON and ui.over(rect):
            bench.delete_point(point)
        elif ui.enabled and point != self._pointer:
            bench.hover(point)
        self._pointer = point

    def _standing(self) -> Level:
        """The level without what is being dragged, which stays one picture for the whole drag."""
        level, preview = self._bench.document.level, self._bench.preview
        if preview is None or any(ref.group not in LISTS for ref in preview[1]):
            return self._bench.level
        if self._rest is None or self._rest[0] is not level or self._rest[1] != preview[1]:
            self._rest = level, preview[1], edits.removed(level, preview[1])
        return self._rest[2]

    def _homes(self) -> Marks:
        """Moving obstacles are picked and dragged where the file has them, so outline them there."""
        level = self._bench.document.level
        if self._outlined[0] is not level:
            refs = [
                Ref("obstacles", place) for place, obstacle in enumerate(level.obstacles) if obstacle.moves
            ]
            self._outlined = level, _outlines(level, refs, faded(theme.MOVING_EDGE, 0.55), 1.8)
        return self._outlined[1]

    def _changing(self) -> Marks:
        if self._bench.preview is None:
            return m.NOTHING
        level, refs = self._bench.preview
        only = {
            group: tuple(getattr(level, group)[r.place] for r in refs if r.group == group) for group in LISTS
        }
        scene = Scene(level.model_copy(update=only))
        return m.joined(scene.furniture(), scene.movers(0))


def _outlines(level: Level, refs: Sequence[Ref], color: Color, grow: float) -> Marks:
    parts = []
    for ref in refs[:_MOST_OUTLINES]:
        outline = edits.outline_of(level, ref)
        a, b = np.array(outline.edges()).T
        if outline.closed:
            parts.append(m.lines(a, b, color, grow=grow / 3))
        else:
            parts.append(m.lines(a, b, color, outline.radius, grow, stroke=grow / 2))
    return m.joined(*parts)


def _handle(handle: Handle) -> Marks:
    color = {"rotate": theme.ELITE, "vector": theme.MOVING_EDGE}.get(handle.kind, theme.ACCENT)
    if handle.kind == "insert":
        return m.discs(handle.place, color, grow=3.5, stroke=1.2)
    stalk = m.NOTHING if handle.anchor is None else m.lines(handle.anchor, handle.place, color, grow=0.6)
    return m.joined(stalk, m.discs(handle.place, theme.SPACE, grow=6.5), m.discs(handle.place, color, grow=5))
