"""Rectangles for layout, in points from the top left."""

from dataclasses import astuple, dataclass


@dataclass(slots=True)
class Rect:
    """The `cut` methods take a strip off this rectangle, and return the strip."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def center(self) -> complex:
        return complex(self.x + self.width / 2, self.y + self.height / 2)

    def __contains__(self, point: complex) -> bool:
        return self.x <= point.real < self.right and self.y <= point.imag < self.bottom

    def __and__(self, other: "Rect") -> "Rect":
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))

    def overlaps(self, other: "Rect") -> bool:
        shared = self & other
        return shared.width > 0 and shared.height > 0

    def inset(self, across: float = 0, down: float | None = None) -> "Rect":
        """A smaller one about the same centre. With no arguments it is a copy, to cut from."""
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def around(self, hole: "Rect") -> list["Rect"]:
        """The strips above, below, left and right of a rectangle within this one."""
        rest = self.inset()
        strips = [rest.cut_top(hole.y - rest.y), rest.cut_bottom(rest.bottom - hole.bottom)]
        return [*strips, rest.cut_left(hole.x - rest.x), rest.cut_right(rest.right - hole.right)]

    def toward(self, other: "Rect", share: float) -> "Rect":
        """That share of the way to being another."""
        return Rect(*(a + (b - a) * share for a, b in zip(astuple(self), astuple(other))))

    def centered(self, width: float, height: float) -> "Rect":
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def cut_top(self, size: float, gap: float = 0) -> "Rect":
        strip = Rect(self.x, self.y, self.width, size)
        self.y, self.height = self.y + size + gap, self.height - size - gap
        return strip

    def cut_bottom(self, size: float, gap: float = 0) -> "Rect":
        self.height -= size + gap
        return Rect(self.x, self.bottom + gap, self.width, size)

    def cut_left(self, size: float, gap: float = 0) -> "Rect":
        strip = Rect(self.x, self.y, size, self.height)
        self.x, self.width = self.x + size + gap, self.width - size - gap
        return strip

    def cut_right(self, size: float, gap: float = 0) -> "Rect":
        self.width -= size + gap
        return Rect(self.right + gap, self.y, size, self.height)

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        size = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + i * (size + gap), self.y, size, self.height) for i in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Rect"]:
        size = (self.height - gap * (count - 1)) / count
        return [Rect(self.x, self.y + i * (size + gap), self.width, size) for i in range(count)]

    def grid(self, rows: int, columns: int, gap: float = 0) -> list["Rect"]:
        """Its cells, in reading order."""
        return [cell for row in self.rows(rows, gap) for cell in row.columns(columns, gap)]
