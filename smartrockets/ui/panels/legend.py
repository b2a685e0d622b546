"""What the things on the field mean. It lists those that the level has."""

import numpy as np

from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import symbols, theme
from smartrockets.picture.goals import key_colors
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Poses, rockets
from smartrockets.picture.status import fuel_bar
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.headings import caption
from smartrockets.ui.widgets.scroll import scrolling

Entry = tuple[Marks, str]
"""A sign about the origin, and its meaning."""


def legend(ui: Ui, rect: Rect, level: Level) -> None:
    """Shown while no rocket is chosen."""
    with scrolling(ui, rect, "legend") as rows:
        text = "Click any rocket, flying or crashed, to see its genes or its pilot's mind, or press I."
        ui.paint.paragraph(rows.cut_top(8 * UNIT), text)
        entries(ui, rows, in_flight(level))


def in_flight(level: Level) -> list[Entry]:
    return _rockets() + _goals(level) + _surfaces(level)


def entries(ui: Ui, rows: Rect, listed: list[Entry]) -> None:
    """Cut from the top of some rows."""
    caption(ui, rows, "What you see")
    for sign, meaning in listed:
        row = rows.cut_top(4.5 * UNIT)
        ui.paint.marks(m.moved(sign, row.cut_left(48, UNIT).center))
        ui.paint.text(row, meaning, size=theme.SMALL + 1)


def _rocket(color: Color, halo: bool = False) -> Marks:
    return rockets(Poses(np.array([4 + 0j]), np.array([1 + 0j]), np.array([0.7])), 7, color, halo=halo)


def _rockets() -> list[Entry]:
    diamond = m.trail(4 + 17 * 1j ** np.arange(5), theme.CHAMPION, 1.3)
    return [
        (_rocket(theme.FAMILIES[1]), "A rocket, in its family's colour"),
        (_rocket(theme.ELITE, halo=True), "An elite, copied unchanged"),
        (m.joined(_rocket(theme.CHAMPION), diamond), "The champion so far, and its path"),
    ]


def _patch(color: Color, stroke: float = 1.5) -> Marks:
    return m.boxes(-15 - 8j, 15 + 8j, color, 4, stroke)


def _goals(level: Level) -> list[Entry]:
    found = []
    if level.checkpoints:
        ring = m.discs(0, theme.CHECKPOINT, 12, stroke=1.5)
        found.append((ring, "A checkpoint; touch them in order"))
    if level.keys:
        color = key_colors(level.keys)[0]
        holder = m.joined(_rocket(theme.ROCKET), symbols.key_shape(0, 4 - 12j, 4.5, color))
        door = m.joined(_patch(color), symbols.key_shape(0, 0, 4.5, color))
        found += [(holder, "This rocket holds a key"), (door, "A door, open only for its key's holders")]
    if level.rocket.fuel:
        found.append((fuel_bar(28j, 0.6, 7), "Fuel left; with none, a rocket coasts"))
    if level.target.max_speed:
        ring = m.discs(0, theme.WARNING, grow=4.5, stroke=1)
        found.append((ring, f"Too fast: it hit the pad above {level.target.max_speed:g} px/s"))
    return found


def _surfaces(level: Level) -> list[Entry]:
    solid = [each for each in level.obstacles if not each.door]
    crashing = [each for each in solid if each.surface == "crash"]
    fields = {field.type for field in level.fields}
    entries = [(_patch(theme.SCENERY[level.theme].edge), "Rockets crash into this")]
    if any(each.moves for each in crashing):
        entries.append((_patch(theme.MOVING_EDGE), "This moves, and they crash into it"))
    if len(crashing) < len(solid) or level.edges == "bounce":
        entries.append((_patch(theme.BOUNCY_EDGE, 3), "They bounce off this"))
    if "wind" in fields:
        entries.append((_patch(theme.WIND), "Wind blows along its arrows"))
        entries.append((_patch(theme.WARNING), "Wind at so many times their thrust"))
    if "attractor" in fields:
        entries.append((_patch(theme.ATTRACTOR), "An attractor pulls, or pushes"))
    if any(level.gravity):
        across = np.array([-10, 0, 10])
        entries.append((m.arrows(across - 9j, across + 9j, theme.TEXT, 5), "Gravity pulls along its arrows"))
    return entries
