"""The drawer's page of a mission: its problem, its stars, the last launch, the hints and the pieces."""

import re
from collections.abc import Sequence

from smartrockets.errors import counted
from smartrockets.game.missions.guidance import EXPLANATIONS, name_of, notes, strength_of
from smartrockets.game.missions.mission import Mission
from smartrockets.game.stars import NO_STARS, goals
from smartrockets.level import Level
from smartrockets.picture import theme
from smartrockets.picture.theme import UNIT, Color
from smartrockets.training.launching import MAJORITY, SEEDS, Launch
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.icons import icon
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.panels.coach import hint_label
from smartrockets.ui.panels.legend import entries, in_flight
from smartrockets.ui.panels.missions.last_launch import signs
from smartrockets.ui.panels.missions.tray import piece_icon
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.headings import caption
from smartrockets.ui.widgets.scroll import scroll_to, scrolling

SCROLL = "Briefing"
_LONG_HINT = 22 * UNIT
_SOME = "Some got through, but too few. Look at what stopped the others."


def briefing(ui: Ui, rect: Rect, mission: Mission, actions: Sequence[Action]) -> None:
    """`actions` are what can be done with the last launch."""
    level, given = mission.plan.mission, mission.hints_given
    with scrolling(ui, rect, SCROLL) as rows:
        _words(
            ui, rows, level.description or "Place pieces so that the swarm finds the target.", size=theme.BODY
        )
        _stars(ui, rows, mission)
        if mission.phase in ("lift-off", "watching"):
            if mission.finding_out:
                _words(ui, rows, "Each line is the best flight of one swarm so far. A star marks an arrival.")
            else:
                _words(ui, rows, _what_flies(mission), theme.ACCENT)
                entries(ui, rows, in_flight(level, elites=bool(mission.plan.level.opening_settings.elitism)))
            return
        if mission.last:
            _last_launch(ui, rows, mission, mission.last)
            for action in actions:
                if button(ui, rows.cut_top(HEIGHT, UNIT / 2), action.label, action.key, size=theme.SMALL):
                    action.act()
        next_hint = Rect(rows.x, rows.y, rows.width, _LONG_HINT)
        if mission.hints or level.answer:
            _hints(ui, rows, mission)
        if not mission.last:
            _pieces(ui, rows, level)
        entries(ui, rows, signs(mission))
        if mission.last:  # its marks are what needs explaining now
            _pieces(ui, rows, level)
    if mission.hints_given > given:
        scroll_to(ui, rect, SCROLL, next_hint)


def _what_flies(mission: Mission) -> str:
    level = mission.plan.level
    population = level.opening_settings.population
    spent = f"Each swarm has {level.budget:,} rockets to spend, {population:,} in a generation."
    if mission.watching is None:
        return spent
    return f"This is the swarm whose result counts: two do better, and two worse. {spent}"


def _pieces(ui: Ui, rows: Rect, level: Level) -> None:
    limited = level.tray.allowed < sum(level.tray.counts().values())
    listed = []
    for kind in level.tray.counts():
        strength = strength_of(kind, level)
        name = f"{name_of(kind)}, worth {strength.lstrip('×')} engines" if strength else name_of(kind)
        listed.append((piece_icon(kind, 0), f"{name}. {EXPLANATIONS[kind]}"))
    entries(ui, rows, listed, f"Pieces: any {level.tray.allowed} of these" if limited else "Pieces")
    for text in notes(level):
        _words(ui, rows, text, theme.MUTED)


def _words(ui: Ui, rows: Rect, text: str, color: Color = theme.TEXT, size: float = theme.SMALL) -> None:
    height = ui.paint.paragraph_height(text, rows.width, size, most=40)
    ui.paint.paragraph(rows.cut_top(height, UNIT), text, color, size)


def _stars(ui: Ui, rows: Rect, mission: Mission) -> None:
    """What each star takes, and beside two of them a button that recalls the player's best layout for it."""
    level, record = mission.plan.mission, mission.record
    bests = {}
    if record and record.fewest is not None and record.fastest is not None:
        bests = {
            1: ("Fewest", f"Best: {len(record.fewest)}", record.fewest),
            2: ("Fastest", f"Best: {record.time:.2f} s", record.fastest),
        }
    for number, (goal, won) in enumerate(zip(goals(level), record.stars if record else NO_STARS)):
        if goal is None and number not in bests:
            continue
        row = rows.cut_top(3.25 * UNIT, 2)
        star = icon(
            "star" if won else "no star",
            row.cut_left(16, UNIT).center,
            8,
            theme.ELITE if won else theme.FAINT,
        )
        if number in bests:
            name, label, layout = bests[number]
            cell, tip = row.cut_right(12 * UNIT), f"Bring back your {name.lower()} pieces"
            if button(
                ui, cell, label, name=name, tip=tip, size=theme.SMALL, enabled=mission.phase == "planning"
            ):
                mission.plan.recall(layout)
        if goal:
            ui.paint.marks(star)
        ui.paint.text(row, goal or ("", "Fewest pieces", "Fastest flight")[number], size=theme.SMALL + 1)
    swarms = f"{len(SEEDS)} swarms try your pieces, and you win if {MAJORITY} get there."
    _words(ui, rows, f"{swarms} A flight may last {level.flight_time:g} s.", theme.MUTED)


def swarm_results(ui: Ui, row: Rect, mission: Mission, launch: Launch) -> None:
    """Each swarm's time, or what stopped it. The middle one is outlined."""
    for cell, attempt in zip(row.columns(len(SEEDS), 4), launch.attempts):
        stuck = mission.stuck.get(attempt.run.seed)
        ink = theme.BAD if stuck else theme.GOOD
        ui.paint.box(cell, theme.mixed(theme.PANEL, ink, 0.14))
        if attempt is launch.shown:
            ui.paint.box(cell, ink, stroke=1)
        figure = stuck.cause.label if stuck else f"{attempt.time:.2f} s"
        result = cell.inset(1, min(cell.height / 20, 3))
        name = result.cut_top(2 * UNIT)
        ui.paint.text(name, f"Swarm {attempt.run.seed}", theme.MUTED, theme.SMALL - 1, CENTER)
        ui.paint.paragraph(result.inset(3, 0), figure, ink, theme.SMALL - 1, align=CENTER, anchor=0.5)


def _gist(reason: str) -> str:
    """Reasons that differ only in a time or a speed are told once."""
    return re.sub(r"[\d.]+ (s|px/s)\b", "", reason)


def _last_launch(ui: Ui, rows: Rect, mission: Mission, launch: Launch) -> None:
    verdict, color = ("won", theme.GOOD) if launch.won else ("lost", theme.BAD)
    caption(ui, rows, f"Last launch: {verdict}, {launch.arrivals} of {len(SEEDS)} arrived", color)
    swarm_results(ui, rows.cut_top(7.5 * UNIT, UNIT), mission, launch)
    if launch.won:
        _words(ui, rows, "The third fastest swarm, which is outlined, sets your time.", theme.MUTED)
    else:
        shown = mission.stuck[launch.shown.run.seed]
        _words(ui, rows, f"Swarm {launch.shown.run.seed}: {shown.reason}")
        others = {_gist(each.reason): (seed, each) for seed, each in reversed(mission.stuck.items())}
        for gist, (seed, stuck) in others.items():
            if gist != _gist(shown.reason):
                _words(ui, rows, f"Swarm {seed}: {stuck.reason}", theme.MUTED)
        if launch.arrivals:
            _words(ui, rows, _SOME, theme.ACCENT)


def _hints(ui: Ui, rows: Rect, mission: Mission) -> None:
    """The newest comes first, so that the button stays under the pointer."""
    given, hints = mission.hints_given, mission.hints
    caption(ui, rows, "Hints")
    if given < len(hints):
        label = hint_label(given, len(hints))
        if button(ui, rows.cut_top(HEIGHT, UNIT), label, keys.HINT, name="Hint", size=theme.SMALL):
            mission.give_hint()
    elif mission.plan.mission.answer:
        row, owed = rows.cut_top(HEIGHT, UNIT), mission.tries_before_answer
        terms = f"after {counted(owed, 'more plan')} with pieces" if owed else "for one star only"
        label = f"Place the answer, {terms}"
        key = keys.HINT._replace(help="Replace your pieces with the answer")
        if button(ui, row, label, key, name="Place the answer", size=theme.SMALL, enabled=not owed):
            mission.place_answer()
    for age, hint in enumerate(reversed(hints[:given])):
        _words(ui, rows, hint, theme.MUTED if age else theme.WARNING)
