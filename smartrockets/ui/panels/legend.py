"""What the things on the field mean. It lists those that the level has."""

import numpy as np

from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import symbols, theme
from smartrockets.picture.fields import Sign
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


def in_flight(level: Level, *, elites: bool = True) -> list[Entry]:
    scenery = theme.SCENERY[level.theme]
    rock = _patch(scenery.edge, scenery.rock), "Rock: rockets crash into it"
    wreck = m.discs(0, theme.BAD, grow=2.5), "Where a rocket crashed"
    return [*_rockets(level, elites), wreck, rock, *features(level)]


def features(level: Level) -> list[Entry]:
    """What the level has besides rock."""
    return _goals(level) + _surfaces(level)


def entries(ui: Ui, rows: Rect, listed: list[Entry], title: str = "What you see") -> None:
    """Cut from the top of some rows."""
    caption(ui, rows, title)
    for sign, meaning in listed:
        height = ui.paint.paragraph_height(meaning, rows.width - 48, theme.SMALL)
        row = rows.cut_top(max(height, 3.5 * UNIT), UNIT / 2)
        ui.paint.marks(m.moved(sign, row.cut_left(40, UNIT).center))
        ui.paint.paragraph(row, meaning, theme.MUTED, theme.SMALL, anchor=0.5)
    rows.cut_top(UNIT / 2)


def _rocket(color: Color, halo: bool = False) -> Marks:
    return rockets(Poses(np.array([4 + 0j]), np.array([1 + 0j]), np.array([0.7])), 7, color, halo=halo)


def _rockets(level: Level, elites: bool) -> list[Entry]:
    diamond = m.trail(4 + 14 * 1j ** np.arange(5), theme.CHAMPION, 1.3)
    found = [
        (_rocket(theme.FAMILIES[1]), "A rocket, in its family's colour"),
        (m.joined(_rocket(theme.CHAMPION), diamond), "The champion so far, and its path"),
    ]
    if elites:
        found.insert(1, (_rocket(theme.ELITE, halo=True), "An elite: one of the best, copied unchanged"))
    if level.keys:
        key = symbols.key_shape(0, 4 - 12j, 4.5, key_colors(level.keys)[0])
        found.append((m.joined(_rocket(theme.ROCKET), key), "This rocket holds a key"))
    if level.rocket.fuel:
        found.append((fuel_bar(28j, 0.6, 7), "Fuel left; with none, a rocket coasts"))
    if level.target.max_speed:
        found.append((m.discs(0, theme.WARNING, grow=4.5, stroke=1), "It hit the pad too fast to land"))
    return found


def _patch(edge: Color, fill: Color = theme.SPACE, stroke: float = 1.5) -> Marks:
    return m.joined(m.boxes(-15 - 8j, 15 + 8j, fill, 4), m.boxes(-15 - 8j, 15 + 8j, edge, 4, stroke))


def _goals(level: Level) -> list[Entry]:
    found = []
    if level.checkpoints:
        ring = m.discs(0, theme.CHECKPOINT, 12, stroke=1.5)
        found.append((ring, "A checkpoint; touch them in order"))
    if level.keys:
        color = key_colors(level.keys)[0]
        door = m.joined(_patch(color), symbols.key_shape(0, 0, 4.5, color))
        sprung = {each.door for each in level.obstacles if each.door and each.surface == "bounce"}
        which = "it" if len(sprung) == len(level.keys) else f"the {' or '.join(sorted(sprung))} one"
        until = f". Until then, rockets bounce off {which}" if sprung else ""
        found.append((door, f"A door. The key of the same shape opens it{until}"))
    return found


def _surfaces(level: Level) -> list[Entry]:
    solid = [each for each in level.obstacles if not each.door]
    crashing = [each for each in solid if each.surface == "crash"]
    fields = {field.type for field in level.fields}
    entries = []
    if any(each.moves for each in crashing):
        entries.append((_patch(theme.MOVING_EDGE, theme.MOVING), "A moving part: rockets crash into it"))
    if len(crashing) < len(solid) or level.edges == "bounce":
        entries.append((_patch(theme.BOUNCY_EDGE, theme.BOUNCY, 3), "Rockets bounce off this"))
    if "wind" in fields and (thrust := level.rocket.thrust):
        sign = Sign(0, max(field.peak for field in level.fields if field.type == "wind") / thrust, 9)
        if sign.text:
            entries.append((m.flipped(sign.marks()), "A wind, and how many engines it is worth"))
        else:
            entries.append((m.arrows(-14, 14, theme.BAD, 7), "A wind, far stronger than an engine"))
    if "attractor" in fields:
        entries.append((_patch(theme.ATTRACTOR), "An attractor pulls, or pushes"))
    if any(level.gravity):
        across = np.array([-10, 0, 10])
        entries.append((m.arrows(across - 9j, across + 9j, theme.TEXT, 5), "Gravity pulls along its arrows"))
    return entries
