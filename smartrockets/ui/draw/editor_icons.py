"""The icons of the editor's tools and commands, in the form that `icons.py` describes."""

import numpy as np

Line = list[complex]
Icon = tuple[list[Line], list[Line]]


def _arc(center: complex, radius: float, start: float = 0, end: float = 360) -> Line:
    """Counter-clockwise on the screen."""
    return (center + radius * np.exp(-1j * np.radians(np.linspace(start, end, 17)))).tolist()


def _box(left: float, top: float, right: float, bottom: float) -> Line:
    corners = (left, top), (right, top), (right, bottom), (left, bottom), (left, top)
    return [complex(*corner) for corner in corners]


def _head(tip: complex, way: complex) -> Line:
    """An arrow's head."""
    return [tip - way * (0.4 + 0.4j), tip, tip - way * (0.4 - 0.4j)]


def _mapped(icon: Icon, turn: complex, mirrored: bool = False) -> Icon:
    filled, lines = (
        [[turn * (point.conjugate() if mirrored else point) for point in line] for line in group]
        for group in icon
    )
    return filled, lines


_SQUARES = [_box(-1, 0.2, -0.2, 1), _box(0.2, 0.2, 1, 1), _box(-1, -1, -0.2, -0.2)]
_UNDO: Icon = (
    [],
    [[*_arc(0.25 + 0.2j, 0.6, -90, 90), -0.8 - 0.4j], [0.25 + 0.8j, -0.4 + 0.8j], _head(-0.85 - 0.4j, -1)],
)
_MIRROR: Icon = (
    [[-0.4 - 0.7j, -0.4 + 0.7j, -1.05 + 0.7j]],
    [[-1j, 1j], [0.4 - 0.7j, 0.4 + 0.7j, 1.05 + 0.7j, 0.4 - 0.7j]],
)
_ROTATE: Icon = ([], [_arc(0.1j, 0.8, 90, 360), _head(0.25 - 0.7j, 1)])
_ALIGN: Icon = ([_box(-0.45, -0.55, 0.9, -0.3), _box(-0.45, 0.3, 0.25, 0.55)], [[-0.9 - 1j, -0.9 + 1j]])
_CENTRE: Icon = ([_box(-0.85, -0.55, 0.85, -0.3), _box(-0.45, 0.3, 0.45, 0.55)], [[-1j, 1j]])
_SPREAD: Icon = ([_box(-0.15, -0.5, 0.15, 0.5)], [[x - 0.95j, x + 0.95j] for x in (-0.9, 0.9)])
_DIAGONAL = (1 - 1j) / abs(1 - 1j)

EDITOR_ICONS: dict[str, Icon] = {
    "select": ([[-0.6 - 1j, 0.7 + 0.2j, -0.1 + 0.25j, -0.6 + 0.75j]], [[0.1j, 0.4 + 1j]]),
    "rect": ([], [_box(-1, -0.7, 1, 0.7)]),
    "circle": ([], [_arc(0, 0.95)]),
    "polygon": ([], [[-1 - 0.2j, -0.1 - 1j, 1 - 0.45j, 0.6 + 0.9j, -0.65 + 0.8j, -1 - 0.2j]]),
    "wall": ([], [[-1 + 0.85j, -0.45 - 0.55j, 0.4 + 0.45j, 1 - 0.85j]]),
    "arc": ([], [_arc(0, 1, 45, 315), _arc(0, 0.55, 45, 315)]),
    "pen": ([[-1 + 1j, -0.8 + 0.3j, -0.3 + 0.8j]], [[-0.8 + 0.3j, 0.5 - 1j, 1 - 0.5j, -0.3 + 0.8j]]),
    "paint": (_SQUARES, []),
    "erase": (
        [[-1 + 0.3j, -0.5 - 0.2j, 0.3 + 0.6j, 0.9j, -0.4 + 0.9j]],
        [[-0.5 - 0.2j, 0.25 - 0.95j, 1.05 - 0.15j, 0.3 + 0.6j], [0.9j, 1 + 0.9j]],
    ),
    "motion": ([_box(-0.2, -0.55, 0.2, 0.55)], [_head(-1.1, -1), _head(1.1, 1)]),
    "wind": ([], [[-1 - 0.75j, 0.2 - 0.75j], [-1, 1], [-1 + 0.75j, 0.2 + 0.75j], _head(1, 1)]),
    "attractor": ([_arc(0, 0.15)], [_head(-0.5 * way, way) for way in (1, 1j, -1, -1j)]),
    "checkpoint": ([[-0.6 - 0.95j, 0.85 - 0.45j, -0.6 + 0.05j]], [[-0.6 - 1j, -0.6 + 1j]]),
    "key": ([], [_arc(-0.6, 0.45), [-0.15, 1.05, 1.05 + 0.5j], [0.55, 0.55 + 0.4j]]),
    "door": ([_arc(0.25 + 0.15j, 0.06)], [[-0.7 + 1j, *_arc(-0.3j, 0.7, 180, 0), 0.7 + 1j, -0.7 + 1j]]),
    "landing": ([], [[-1j, 0.3j], _head(0.3j, 1j), [-1 + 0.6j, -0.8 + 0.95j, 0.8 + 0.95j, 1 + 0.6j]]),
    "grid": (_SQUARES, []),
    "start": ([[-0.7 - 0.7j, 0.95, -0.7 + 0.7j, -0.3]], []),
    "target": ([_arc(0, 0.25)], [_arc(0, 0.95)]),
    "undo": _UNDO,
    "redo": _mapped(_UNDO, -1, mirrored=True),
    "cut": (
        [],
        [
            _arc(-0.55 + 0.65j, 0.35),
            _arc(0.55 + 0.65j, 0.35),
            [-0.35 + 0.35j, 0.55 - 1j],
            [0.35 + 0.35j, -0.55 - 1j],
        ],
    ),
    "copy": ([], [_box(-0.35, -0.4, 0.9, 1), [-0.9 + 0.45j, -0.9 - 1j, 0.35 - 1j]]),
    "paste": ([_box(-0.3, -1, 0.3, -0.6)], [_box(-0.8, -0.75, 0.8, 1)]),
    "duplicate": ([], [_box(-0.95, -0.95, 0.95, 0.95), [-0.4, 0.4], [-0.4j, 0.4j]]),
    "delete": (
        [],
        [
            [-0.9 - 0.6j, 0.9 - 0.6j],
            [-0.25 - 1j, 0.25 - 1j],
            [-0.65 - 0.6j, -0.5 + 1j, 0.5 + 1j, 0.65 - 0.6j],
        ],
    ),
    "snap": ([], [[way * (x - 1j), way * (x + 1j)] for x in (-0.4, 0.4) for way in (1, 1j)]),
    "mirror across": _MIRROR,
    "mirror up": _mapped(_MIRROR, 1j),
    "rotate right": _ROTATE,
    "rotate left": _mapped(_ROTATE, -1, mirrored=True),
    "larger": (
        [],
        [[-0.8 + 0.8j, 0.8 - 0.8j], _head(0.85 - 0.85j, _DIAGONAL), _head(-0.85 + 0.85j, -_DIAGONAL)],
    ),
    "smaller": (
        [],
        [
            [-0.9 + 0.9j, -0.2 + 0.2j],
            [0.9 - 0.9j, 0.2 - 0.2j],
            _head(0.2 - 0.2j, -_DIAGONAL),
            _head(-0.2 + 0.2j, _DIAGONAL),
        ],
    ),
    "earlier": ([], [[0.8j, -0.8j], _head(-0.8j, -1.4j)]),
    "later": ([], [[0.8j, -0.8j], _head(0.8j, 1.4j)]),
    "align left": _ALIGN,
    "align right": _mapped(_ALIGN, -1, mirrored=True),
    "align top": _mapped(_ALIGN, 1j, mirrored=True),
    "align bottom": _mapped(_ALIGN, -1j),
    "align centres": _CENTRE,
    "align middles": _mapped(_CENTRE, -1j),
    "spread across": _SPREAD,
    "spread up": _mapped(_SPREAD, 1j),
}
