"""Pictures that are kept from frame to frame."""

from collections.abc import Callable
from typing import Any

from arcade.gl import Framebuffer

from smartrockets.picture.marks import Marks
from smartrockets.picture.scene import Scene
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.draw.gpu import Transform
from smartrockets.ui.draw.painter import Painter
from smartrockets.ui.rect import Rect

_NOTICEABLE_FADE = 0.96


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
        self, paint: Painter, camera: Camera, scene: Scene, subject: Any, marks: Callable[[], Marks]
    ) -> None:
        if not paint.on:
            return
        size, local = _within(paint, camera.level_rect, camera.transform)
        if self._layer is None or self._layer.size != size:
            self._layer, self._state = paint.gpu.layer(size), None
        if (state := (subject, local)) != self._state:
            self._state = state
            scale, _, x, y = local
            level = scene.size * scale
            sky = self._whole_sky(paint, scene, level / camera.zoom)
            window = size[0] / level.real, size[1] / level.imag, -x / level.real, -y / level.imag
            with paint.into(self._layer):
                paint.gpu.show(sky, blend=False, window=window)
                paint.gpu.draw(marks(), local, size, paint.scale, text=False)
        paint.layer(self._layer, camera.level_rect, blend=False)

    def _whole_sky(self, paint: Painter, scene: Scene, pixels: complex) -> Framebuffer:
        """Its glows are slow to draw, so it is drawn once, and only magnified when the camera zooms in."""
        size = max(round(pixels.real), 1), max(round(pixels.imag), 1)
        state = scene.level.theme, scene.size, size
        if self._sky is None or state != self._sky_state:
            self._sky, self._sky_state = paint.gpu.layer(size), state
            transform = size[0] / scene.size.real, size[1] / scene.size.imag, 0, 0
            with paint.into(self._sky):
                paint.gpu.draw(scene.sky, transform, size, paint.scale, text=False)
        return self._sky


class Trails:
    """Marks that fade. Each is drawn once, so long trails cost no more than short ones."""

    def __init__(self) -> None:
        self._layers: list[Framebuffer] = []
        self._transform: Transform = (1, 1, 0, 0)
        self._keep = 1.0

    def fade(self, keep: float) -> None:
        self._keep *= keep

    def draw(self, paint: Painter, rect: Rect, transform: Transform, fresh: Marks) -> None:
        size, local = _within(paint, rect, transform)
        if not self._layers or self._layers[0].size != size:
            self._layers = [paint.gpu.layer(size), paint.gpu.layer(size)]
        carry = local != self._transform or self._keep < _NOTICEABLE_FADE
        if carry:
            self._layers.reverse()
        with paint.into(self._layers[0]):
            if carry:  # into the other layer, faded, and moved as the camera has moved
                (scale, _, x, y), (old_scale, _, old_x, old_y) = local, self._transform
                zoom = old_scale / scale
                window = zoom, zoom, (old_x - x * zoom) / size[0], (old_y - y * zoom) / size[1]
                paint.gpu.show(self._layers[1], blend=False, window=window, keep=self._keep)
                self._transform, self._keep = local, 1.0
            paint.gpu.draw(fresh, local, size, paint.scale, text=False)
        paint.layer(self._layers[0], rect, blend=True)
