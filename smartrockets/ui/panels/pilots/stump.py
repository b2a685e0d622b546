"""The editor's tab for stumping a pilot, with the flights that it draws over the level."""

from collections.abc import Callable

from smartrockets.controllers.pilot.hangar import KeptPilot, hangar
from smartrockets.editor.workbench import Workbench
from smartrockets.flight import STEPS_PER_SECOND
from smartrockets.game.pilots.flights import PilotFlight
from smartrockets.game.pilots.roster import Roster
from smartrockets.game.pilots.stump import (
    GAP,
    MARGIN,
    PILOT_TIME,
    PROOF_TIME,
    STARTS,
    Attempt,
    Stump,
    broken_rule,
    made_fair,
)
from smartrockets.picture import hulls, theme
from smartrockets.picture import marks as m
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import UNIT, faded
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.panels.pilots.picker import PilotPicker
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, banner
from smartrockets.ui.widgets.headings import caption

_SPEED, _REST = 1.5, 60
_RULES = (
    f"Draw walls until the pilot fails all {len(STARTS)} tries of {PILOT_TIME} s. The less wall, the better.",
    f"Leave a way through, as wide as the target ({GAP} px will do). Pathfinder, or you, must fly it in "
    f"{PROOF_TIME} s.",
    f"Only still walls count. The start and the target may move, to {MARGIN} px from the edges.",
    "Pick the Wall tool again for each new wall.",
)
_HINTS = (
    "It has no map. It heads for the target, and searches from there.",
    "Wall the target off, and put the only way in as far from it as you can.",
    "It searches open ground first. Let the way in be a long corridor along an edge.",
    "Does it find the way just in time? Give it dead ends to search, near the target.",
)


class StumpPanel:
    def __init__(
        self,
        bench: Workbench,
        roster: Roster,
        opponent: KeptPilot | None,
        prove: Callable[[Attempt], None],
        to_school: Callable[[Attempt], None],
    ) -> None:
        self._bench, self._roster, self._prove, self._to_school = bench, roster, prove, to_school
        self.game, self._picker = Stump(roster, opponent or hangar()[0]), PilotPicker()
        self.clock = 0.0
        """The step of the flight on show. An edit rewinds it."""
        self._hint: int | None = None

    @property
    def flights(self) -> list[PilotFlight]:
        """Those of an earlier level are shown only during a drag, which they follow."""
        now = self.game.attempt
        return now.flights if now and (self._bench.preview or self.game.state != "flying") else []

    @property
    def steps(self) -> int:
        """How long the flight on show lasts."""
        return self.flights[-1].ghost.steps if self.flights else 1

    def update(self, seconds: float) -> bool:
        """True at the moment of a win."""
        game, before = self.game, self.game.state
        game.update(self._bench.level, settled=self._bench.preview is None)
        self.clock += seconds * STEPS_PER_SECOND * _SPEED
        if game.state == "flying" or self.clock > self.steps + _REST:
            self.clock = 0
        return game.state == "stumped" and before != "stumped"

    def marks(self, scale: float) -> Marks:
        game, flights, parts = self.game, self.flights, []
        if game.proof:
            parts.append(m.dashes(game.proof.path[::3], theme.GOOD, 2))
        for pilot, ghost in flights:
            last = ghost is flights[-1].ghost
            color = faded(hulls.color_of(pilot.look), 0.6 if last else 0.22)
            parts += [ghost.line(color, 2 if last else 1.3), hulls.ending(ghost, scale)]
            if last:
                parts.append(hulls.flying_ship(pilot.look, ghost, self.clock, scale))
        return m.joined(*parts)

    def show(self, ui: Ui, rows: Rect) -> None:
        game, now = self.game, self.game.attempt
        if step := self._picker.show(ui, rows.cut_top(5 * UNIT, UNIT), game.pilot.name, game.pilot.look):
            crew = [kept for kept, _ in self._picker.pilots(ui)]
            here = next((index for index, kept in enumerate(crew) if kept.path == game.kept.path), 0)
            game.face(crew[(here + step) % len(crew)])
        figures = (
            ("Your wall", now.wall if now and not now.fault else None, theme.TEXT),
            ("Record", game.record, theme.ELITE),
        )
        for cell, (label, length, color) in zip(rows.cut_top(9 * UNIT, UNIT).columns(2, UNIT), figures):
            ui.paint.box(cell, theme.PANEL, 8)
            inside = cell.inset(UNIT)
            ui.paint.text(inside.cut_top(2.5 * UNIT), label, theme.MUTED, theme.SMALL, CENTER)
            ui.paint.text(inside, "–" if length is None else f"{length:,} px", color, 26, CENTER, bold=True)
        caption(ui, rows, "Its tries")
        table = rows.cut_top(len(STARTS) * 2.5 * UNIT, UNIT)
        for number, (_, ghost) in enumerate(self.flights, 1):
            ui.paint.text(
                table.cut_top(2.5 * UNIT),
                f"{number}.  It {ghost.ending}",
                theme.MUTED if ghost.arrived else theme.GOOD,
            )
        caption(ui, rows, "How to win")
        for rule in _RULES:
            height = ui.paint.paragraph_height(rule, rows.width, theme.SMALL)
            ui.paint.paragraph(rows.cut_top(height, UNIT / 2), rule, theme.MUTED, theme.SMALL)
        if rematches := self._roster.log(game.kept).rematches:
            text = f"Round {rematches + 1}: it has studied {rematches} of your levels."
            ui.paint.text(rows.cut_top(3 * UNIT), text, theme.ELITE, theme.SMALL)

    def _next_hint(self) -> None:
        self._hint = 0 if self._hint is None else (self._hint + 1) % len(_HINTS)

    def _not_yet(self, ui: Ui, rect: Rect, name: str, now: Attempt) -> None:
        tries, ending = len(now.flights), now.flights[-1].ghost.ending
        if tries == 1:
            text = f"{name} {ending}. Draw walls that keep it from the target for {PILOT_TIME} s."
        else:
            text = f"Close! {name} {ending} on try {tries}. It must fail all {len(STARTS)}."
        hint = "" if self._hint is None else f"Hint {self._hint + 1} of {len(_HINTS)}: {_HINTS[self._hint]}"
        banner(ui, rect, text, hint, actions=[Action("Hint", self._next_hint)])

    def verdict(self, ui: Ui, rect: Rect) -> None:
        game, now, name = self.game, self.game.attempt, f"{self.game.pilot.name:.24}"
        if now is None or game.state == "flying":
            banner(ui, rect, f"{name} is flying your level.")
        elif game.state == "unfair":
            fair = made_fair(now.level)
            mend = Action("Make it fair", lambda: self._bench.commit(fair))
            actions = [mend] if broken_rule(now.level) else []
            banner(ui, rect, f"This does not count. {now.fault}", "", theme.WARNING, actions)
        elif game.state == "flown":
            self._not_yet(ui, rect, name, now)
        elif game.state == "stumped":
            text = f"Stumped, with {now.wall:,} px of wall!{' A new record.' if game.new_record else ''}"
            banner(
                ui,
                rect,
                text,
                "",
                theme.GOOD,
                [Action("Send it back to school", lambda: self._to_school(now))],
            )
        else:
            proof = "Pathfinder is looking for a way." if game.state == "proving" else "So does Pathfinder."
            actions = [Action("Fly it yourself", lambda: self._prove(now))]
            banner(ui, rect, f"{name} fails. {proof}", "", theme.WARNING, actions)
