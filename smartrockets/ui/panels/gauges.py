"""The strip over a level with goals: checkpoints, doors, fuel and speed, for one rocket or for a swarm."""

from collections.abc import Callable
from typing import NamedTuple

from smartrockets.level import Level
from smartrockets.picture import theme
from smartrockets.picture.goals import key_colors
from smartrockets.picture.status import Status, fuel_color, percent
from smartrockets.picture.theme import UNIT, Color
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.icons import key_badge
from smartrockets.ui.draw.painter import RIGHT
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.glass import glass

_HEIGHT, _NAME_WIDTH, _WIDEST = 5 * UNIT, 11 * UNIT, 28 * UNIT
_BAR = 6
_SPEED_SCALE = 4
"""The speed's bar is so many landing limits long."""

Gauge = Callable[[Ui, Rect, Level, Status], None]


class Reading(NamedTuple):
    status: Status | None
    whose: str
    color: Color


def _gauges_for(level: Level) -> list[Gauge]:
    wanted: dict[Gauge, bool] = {
        _checkpoints: bool(level.checkpoints),
        _doors: bool(level.keys),
        _fuel: level.counts_fuel,
        _speed: level.target.max_speed is not None,
    }
    return [gauge for gauge, has_goal in wanted.items() if has_goal]


def has_goals(level: Level) -> bool:
    return bool(_gauges_for(level))


def gauges_size(level: Level) -> tuple[float, float]:
    """The room that they would like."""
    count = len(_gauges_for(level))
    return (_NAME_WIDTH + 4 * UNIT + count * 24 * UNIT, _HEIGHT + UNIT / 2) if count else (0, 0)


def gauges(ui: Ui, stage: Rect, level: Level, status: Status | None, whose: str, color: Color) -> None:
    """Cut from the top of the stage's rectangle, where the level has any goal to show."""
    if not (shown := _gauges_for(level)):
        return
    strip = stage.cut_top(_HEIGHT, UNIT / 2)
    glass(ui, strip)
    if status is None or not ui.paint.on:
        return
    row = strip.inset(1.5 * UNIT, 3)
    name = row.cut_left(_NAME_WIDTH, UNIT)
    if status.too_fast:
        count = "Too fast" if status.alone else f"{status.too_fast:,} too fast"
        ui.paint.text(name.cut_bottom(name.height / 2), count, theme.WARNING, theme.SMALL)
    ui.paint.text(name, whose, color, theme.SMALL, bold=True)
    room = row.cut_left(min(row.width, _WIDEST * len(shown)))
    for gauge, cell in zip(shown, room.columns(len(shown), 3 * UNIT)):
        gauge(ui, cell, level, status)


def _labelled(ui: Ui, cell: Rect, label: str, figure: str, color: Color = theme.TEXT) -> Rect:
    """Write a gauge's upper line, and return the lower. In a narrow cell the figure has it to itself."""
    upper, lower = cell.rows(2)
    ui.paint.text(upper, figure, color, theme.SMALL, RIGHT)
    if ui.paint.width(f"{label} {figure}", theme.SMALL) < upper.width:
        ui.paint.text(upper, label, theme.MUTED, theme.SMALL)
    return lower


def _bar(ui: Ui, line: Rect, share: float, color: Color, mark: float | None = None) -> None:
    track = line.centered(line.width, _BAR)
    ui.paint.box(track, theme.HOVER, _BAR / 2)
    if share > 0:
        ui.paint.box(track.inset().cut_left(max(min(share, 1) * track.width, 2)), color, min(_BAR / 2, 1))
    if mark is not None:
        ui.paint.box(Rect(track.x + mark * track.width - 1, track.y - 3, 2, _BAR + 6), theme.TEXT, 0)


def _checkpoints(ui: Ui, cell: Rect, level: Level, status: Status) -> None:
    shares = status.reached.checkpoints
    passed = f"{sum(shares):.0f} of {len(shares)}" if status.alone else f"{percent(shares[-1])} passed all"
    line = _labelled(ui, cell, "Checkpoints", passed)
    for piece, share in zip(line.columns(len(shares), min(3, line.width / len(shares) / 4)), shares):
        _bar(ui, piece, share, theme.GOOD)


def _doors(ui: Ui, cell: Rect, level: Level, status: Status) -> None:
    shares = status.reached.keys
    is_brief = status.alone or cell.width < _WIDEST / 2
    line = _labelled(ui, cell, "Doors" if is_brief else "Rockets with a key", "")
    width = min(line.width / len(shares), 9 * UNIT)
    for index, (color, share) in enumerate(zip(key_colors(level.keys), shares)):
        slot = line.cut_left(width)
        words = ("open" if share else "shut") if status.alone else percent(share)
        center = slot.cut_left(min(width, 12), 3).center
        ui.paint.marks(key_badge(index, center, min(width / 2, 5.5), theme.faded(color, 0.35 + 0.65 * share)))
        if ui.paint.width("100%", theme.SMALL) < slot.width:
            ui.paint.text(slot, words, color if share else theme.MUTED, theme.SMALL)


def _fuel(ui: Ui, cell: Rect, level: Level, status: Status) -> None:
    """What is left of the tank, with a mark where the par runs out. With no tank, what is left of the par."""
    tank, par = level.rocket.fuel, level.par.fuel
    whole = (par if tank is None else tank) or 0
    left = max(whole - status.fuel_used, 0)
    share = left / whole if whole else 0
    if tank is None:
        line = _labelled(ui, cell, "Fuel burnt", f"{status.fuel_used:.2f} s")
    elif left < 1e-9:
        line = _labelled(ui, cell, "Fuel", "empty", theme.BAD)
    else:
        line = _labelled(ui, cell, "Fuel", f"{left:.2f} s")
    mark = 1 - par / tank if tank and par is not None and par < tank else None
    _bar(ui, line, share, fuel_color(share), mark)


def _speed(ui: Ui, cell: Rect, level: Level, status: Status) -> None:
    limit = level.target.max_speed or 1
    color = theme.GOOD if status.speed <= limit else theme.WARNING
    line = _labelled(ui, cell, f"Speed (limit {limit:g})", f"{status.speed:.0f} px/s", color)
    _bar(ui, line, status.speed / limit / _SPEED_SCALE, color, mark=1 / _SPEED_SCALE)
