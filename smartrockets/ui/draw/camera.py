"""A view of a level that zooms and pans."""

from smartrockets.ui.draw.gpu import Transform
from smartrockets.ui.rect import Rect

_CLOSEST = 8
"""Points to a pixel of the level."""


class Camera:
    def __init__(self) -> None:
        self.zoom = 1.0
        """1 shows the whole level."""
        self.rect, self._size, self._center = Rect(0, 0, 1, 1), 1 + 1j, 0j

    def frame(self, rect: Rect, size: tuple[float, float]) -> None:
        self.rect, self._size = rect.inset(), complex(*size)
        self.look_at(self._center)

    @property
    def scale(self) -> float:
        return self.zoom * min(self.rect.width / self._size.real, self.rect.height / self._size.imag)

    @property
    def transform(self) -> Transform:
        origin = self.to_screen(0)
        return self.scale, -self.scale, origin.real, origin.imag

    @property
    def level_rect(self) -> Rect:
        """The part of the view that the level fills."""
        corner, size = self.to_screen(1j * self._size.imag), self._size * self.scale
        return Rect(corner.real, corner.imag, size.real, size.imag) & self.rect

    def to_screen(self, point: complex) -> complex:
        return self.rect.center + ((point - self._center) * self.scale).conjugate()

    def to_level(self, point: complex) -> complex:
        return self._center + (point - self.rect.center).conjugate() / self.scale

    def look_at(self, point: complex, share: float = 1) -> None:
        """Move that share of the way to a point, but never so far that the level leaves the view."""
        wanted = self._center + (point - self._center) * share

        def kept(value: float, side: float, view: float) -> float:
            margin = min(view / self.scale, side) / 2
            return min(max(value, margin), side - margin)

        x = kept(wanted.real, self._size.real, self.rect.width)
        self._center = complex(x, kept(wanted.imag, self._size.imag, self.rect.height))

    def pan(self, by: complex) -> None:
        self.look_at(self._center - by.conjugate() / self.scale)

    def zoom_by(self, factor: float, about: complex | None = None) -> None:
        about = self.rect.center if about is None else about
        held = self.to_level(about)
        self.zoom = max(min(self.zoom * factor, _CLOSEST * self.zoom / self.scale), 1)
        self.look_at(self._center + held - self.to_level(about))
