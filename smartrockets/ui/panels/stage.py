"""A level seen through a camera."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

import numpy as np
from arcade.gl import Framebuffer

from smartrockets.fitness import Fitness
from smartrockets.level import Level
from smartrockets.memo import Memo
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.heat import heat_map
from smartrockets.picture.marks import Marks
from smartrockets.picture.scene import Scene
from smartrockets.picture.status import Status, door_shares
from smartrockets.ui import keys
from smartrockets.ui.context import MIDDLE_BUTTON, RIGHT_BUTTON, Ui
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.draw.layers import Backdrop
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.free_room import add_level
from smartrockets.ui.rect import Rect

_PAN_BUTTONS = MIDDLE_BUTTON, RIGHT_BUTTON
_ZOOM = 1.25
_HEAT_MAPS = 8
_SIGN_POINTS = 0.9
_ROOM_FOR_WORDS = 500


class Stage:
    def __init__(self) -> None:
        self.camera = Camera()
        self.grid = 0
        """The spacing of its lines, or 0 for none."""
        self.heat: Fitness | None = None
        self.draft: Scene | None = None
        """While the editor drags something, the goals are drawn from this."""
        self.overlay: Marks | None = None
        """A mission's pieces and signs, in the place of the level's own signs."""
        self._heat_map = lru_cache(_HEAT_MAPS)(heat_map)
        self._scene = Memo(Scene)
        self._backdrop = Backdrop()
        self._held = 0j

    def steer(self, ui: Ui, rect: Rect) -> bool:
        """Zoom and pan by wheel, drag and keys. True where the player has panned."""
        camera, panned = self.camera, False
        if wheel := ui.take("scroll", ui.over(rect)):
            camera.zoom_by(_ZOOM ** max(min(wheel.value, 5), -5), ui.pointer)
        if ui.pressed(keys.ZOOM_IN):
            camera.zoom_by(_ZOOM**2)
        if ui.pressed(keys.ZOOM_OUT):
            camera.zoom_by(_ZOOM**-2)
        if ui.pressed(keys.FIT):
            camera.zoom_by(0)
        if arrow := ui.pressed(keys.PAN):
            camera.pan(-80 * keys.DIRECTIONS[arrow.value].conjugate())
        if any(ui.grab("pan", rect, button) for button in _PAN_BUTTONS):
            self._held = ui.pointer
        if ui.grabbed == "pan":
            camera.pan(ui.pointer - self._held)
            self._held, panned = ui.pointer, True
        return panned or arrow is not None

    @contextmanager
    def showing(
        self,
        ui: Ui,
        rect: Rect,
        level: Level,
        time: float = 0,
        calm: bool = False,
        status: Status | None = None,
        trails: Framebuffer | None = None,
    ) -> Iterator[None]:
        """Draw the level at a moment of the flight. Whatever else is drawn meanwhile is clipped to it.

        With a `status`, the goals, the doors and the heat map are as that rocket or swarm finds them.
        """
        self.camera.frame(rect, level.size)
        scene, view = self._scene(level), self.camera.level_rect
        ui.levels.append(partial(add_level, level, self.camera))
        with ui.paint.within(view):
            if ui.paint.on:
                stage = status.stage if status and self.heat else 0
                subject = scene, self.heat, stage, self.grid
                self._backdrop.draw(
                    ui.paint, self.camera, scene, subject, lambda: self._still(scene, stage), trails
                )
                self.draw(ui, self._live(scene, time, 0.4 if calm else ui.time / 1.8 % 1, status))
                self.draw(ui, self._signs(scene, status) if self.overlay is None else self.overlay)
                if any(level.gravity) and view.width > _ROOM_FOR_WORDS:
                    self._name_gravity(ui, scene)
            yield
            if self.grid and ui.over(view):
                self._coordinates(ui, view)

    def draw(self, ui: Ui, marks: Marks) -> None:
        ui.paint.world(marks, self.camera.transform)

    def _still(self, scene: Scene, stage: int) -> Marks:
        heat = self._heat_map(self.heat, stage) if self.heat else m.NOTHING
        return m.joined(heat, self._grid_lines(scene.size), scene.fixtures)

    def _live(self, scene: Scene, time: float, pulse: float, status: Status | None) -> Marks:
        if status is None:
            return m.joined(scene.movers(time), (self.draft or scene).goals(pulse))
        return m.joined(scene.movers(time, status.reached), scene.goals(pulse, status.reached))

    def _signs(self, scene: Scene, status: Status | None) -> Marks:
        if status is None:
            return scene.signs
        return m.joined(scene.signs, door_shares(scene.level, status.reached, self.sign_unit))

    @property
    def sign_unit(self) -> float:
        """For a sign that keeps its size on the screen."""
        return _SIGN_POINTS / self.camera.scale

    def _grid_lines(self, size: complex) -> Marks:
        if not (spacing := self.grid):
            return m.NOTHING
        while spacing * self.camera.scale < 9:
            spacing *= 5
        parts = []
        for length, along, across in ((size.real, 1, 1j * size.imag), (size.imag, 1j, size.real)):
            counts = np.arange(length // spacing + 1)
            colors = m.tinted(theme.TRAIL, np.where(counts % 5, 0.09, 0.24))
            starts = counts * spacing * along
            parts.append(m.lines(starts, starts + across, colors, grow=0.5))
        return m.joined(*parts)

    def _name_gravity(self, ui: Ui, scene: Scene) -> None:
        below = self.camera.to_screen(scene.gravity_sign - 24j * scene.unit)
        ui.paint.box(box := Rect(below.real - 28, below.imag, 56, 20), theme.faded(theme.BACKGROUND, 0.9))
        ui.paint.text(box, "Gravity", size=theme.SMALL, align=CENTER)

    def _coordinates(self, ui: Ui, view: Rect) -> None:
        point = self.camera.to_level(ui.pointer)
        x, y = min(ui.pointer.real + 14, view.right - 92), min(ui.pointer.imag + 16, view.bottom - 24)
        ui.paint.box(box := Rect(x, y, 90, 22), theme.faded(theme.CONTROL, 0.9))
        ui.paint.text(box, f"{point.real:.0f}, {point.imag:.0f}", size=theme.SMALL, align=CENTER)
