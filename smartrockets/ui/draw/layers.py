"""Pictures that are kept from frame to frame."""

from collections.abc import Callable
from typing import Any

from arcade.gl import Framebuffer

from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import skies, theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.scene import Scene
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.draw.gpu import Transform
from smartrockets.ui.draw.painter import Painter
from smartrockets.ui.rect import Rect

_NOTICEABLE_FADE = 0.92
_SHARP = 1024, 576
_BLUR = 2, 4, 8, 16, 8, 4
"""A sky is shrunk by each in turn. Growing it again in steps keeps its stars round."""


def _within(paint: Painter, rect: Rect, transform: Transform) -> tuple[tuple[int, int], Transform]:
    """The size of a layer that covers a rectangle, and a transform continued into its pixels."""
    (left, bottom, width, height), (across, up, x, y) = paint.pixels(rect), paint.to_pixels(transform)
    return (width, height), (across, up, x - left, y - bottom)


class Backdrop:
    """A level's sky and the marks over it, drawn again only when their subject or the camera changes."""

    def __init__(self) -> None:
        self._layer: Framebuffer | None = None
        self._state: Any = None
        self._sky: Framebuffer | None = None
        self._sky_state: Any = None

    def draw(
        self,
        paint: Painter,
        camera: Camera,
        scene: Scene,
        subject: Any,
        marks: Callable[[], Marks],
        trails: Framebuffer | None,
    ) -> None:
        size, local = _within(paint, camera.level_rect, camera.transform)
        if self._layer is None or self._layer.size != size:
            self._layer, self._state = paint.gpu.layer(size), None
        if (state := (subject, local)) != self._state:
            self._state = state
            (scale, _, x, y), (width, height) = local, size
            level = scene.size * scale
            sky = self._whole_sky(paint, scene, level / camera.zoom)
            place = level.real / width, -level.imag / height, x / width, 1 - y / height
            with paint.into(self._layer):  # upside down, for `paste`
                paint.gpu.show(sky, place=place)
                paint.gpu.draw(marks(), (scale, -scale, x, height - y), size, paint.scale, text=False)
        with paint.onto(camera.level_rect):
            paint.gpu.paste(self._layer, paint.pixels(camera.level_rect))
            if trails:
                paint.gpu.lay_over(trails)

    def _whole_sky(self, paint: Painter, scene: Scene, pixels: complex) -> Framebuffer:
        """Its glows are slow to draw, so it is drawn once, and only magnified when the camera zooms in."""
        size = max(round(pixels.real), 1), max(round(pixels.imag), 1)
        state = scene.level.theme, scene.size
        if self._sky is None or state != self._sky_state or not 1 <= self._sky.width / size[0] < 2:
            self._sky, self._sky_state = paint.gpu.layer(size), state
            transform = size[0] / scene.size.real, size[1] / scene.size.imag, 0, 0
            with paint.into(self._sky):
                paint.gpu.draw(scene.sky, transform, size, paint.scale, text=False)
        return self._sky


class Surround:
    """A sky, blurred and dimmed: behind a menu, or in what a level leaves of the window."""

    def __init__(self, darkness: float = 0.2) -> None:
        self._darkness = darkness
        self._layer: Framebuffer | None = None
        self._theme = ""

    def fill(self, paint: Painter, area: Rect, scenery: str) -> None:
        if not paint.on:
            return
        if self._layer is None or scenery != self._theme:
            self._layer, self._theme = self._blurred(paint, scenery), scenery
        with paint.onto(area):
            paint.gpu.show(self._layer, smooth=True)

    def _blurred(self, paint: Painter, scenery: str) -> Framebuffer:
        """Drawn large and then shrunk, since hills that are drawn small have steps."""
        size, layer = complex(*_SHARP), paint.gpu.layer(_SHARP)
        veil = m.boxes(0, size, theme.faded(theme.NIGHT, self._darkness))
        sky = skies.sky(scenery, size, size.real / 1280)
        with paint.into(layer):
            paint.gpu.draw(m.joined(sky, veil), (1, 1, 0, 0), _SHARP, 0, text=False)
        for divisor in _BLUR:
            before, layer = layer, paint.gpu.layer((_SHARP[0] // divisor, _SHARP[1] // divisor))
            with paint.into(layer):
                paint.gpu.show(before, smooth=True)
        return layer

    def draw(self, paint: Painter, area: Rect, field: Rect, level: Level) -> None:
        """Only where the level, fitted into the field, will not be."""
        camera = Camera()
        camera.frame(field, level.size)
        for margin in area.around(camera.level_rect.inset(1)):
            if min(margin.width, margin.height) > 1.25:
                with paint.within(margin):
                    self.fill(paint, area, level.theme)


class Trails:
    """Marks that fade. Each is drawn once, so long trails cost no more than short ones."""

    def __init__(self) -> None:
        self._layers: list[Framebuffer] = []
        self._transform: Transform = (1, 1, 0, 0)
        self._keep = 1.0

    def fade(self, keep: float) -> None:
        self._keep *= keep

    def add(self, paint: Painter, rect: Rect, transform: Transform, fresh: Marks) -> Framebuffer:
        """Returns the layer that holds them all, for a backdrop to show."""
        size, local = _within(paint, rect, transform)
        self._layers = self._layers or [paint.gpu.layer(size), paint.gpu.layer(size)]
        if local != self._transform or self._layers[0].size != size:
            self._follow_camera(paint, size, local)
        with paint.into(self._layers[0]):
            if self._keep < _NOTICEABLE_FADE:
                paint.gpu.fade(self._keep)
                self._keep = 1.0
            paint.gpu.draw(fresh, local, size, paint.scale, text=False)
        return self._layers[0]

    def _follow_camera(self, paint: Painter, size: tuple[int, int], local: Transform) -> None:
        """Carry the trails into the other layer, moved as the camera has moved."""
        old, spare = self._layers
        self._layers = [spare if spare.size == size else paint.gpu.layer(size), old]
        (scale, _, x, y), (old_scale, _, old_x, old_y), (width, height) = local, self._transform, size
        zoom, self._transform = scale / old_scale, local
        span = zoom * old.width / width, zoom * old.height / height
        with paint.into(self._layers[0]):
            self._layers[0].clear()
            paint.gpu.show(old, place=(*span, (x - old_x * zoom) / width, (y - old_y * zoom) / height))
