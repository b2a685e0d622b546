"""The editor's tab for stumping a pilot, with the flights that it draws over the level."""

from collections.abc import Callable

from smartrockets.controllers.pilot.hangar import KeptPilot, hangar
from smartrockets.editor.things import Ref
from smartrockets.editor.workbench import Workbench
from smartrockets.game.pilots import stump_rules as rules
from smartrockets.game.pilots.flights import PilotFlight
from smartrockets.game.pilots.roster import Roster
from smartrockets.game.pilots.stump import Attempt, Stump
from smartrockets.game.pilots.tries import PILOT_TIME, TRIES
from smartrockets.level import Level
from smartrockets.memo import Memo
from smartrockets.picture import hulls, theme
from smartrockets.picture import marks as m
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import UNIT, faded
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.editor.overlay import outlines
from smartrockets.ui.panels.effects import Effects
from smartrockets.ui.panels.pilots.picker import PilotPicker
from smartrockets.ui.panels.pilots.stump_score import medals, tally, tries_on_the_field, walls
from smartrockets.ui.panels.replay import replayed
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, banner
from smartrockets.ui.widgets.buttons import button
from smartrockets.ui.widgets.headings import caption, shortened

_SPEED = 1.5
_RULES = (
    f"Leave a way through, with no gap under {rules.GAP} px. "
    f"Pathfinder or you must fly it in {rules.PROOF_TIME} s.",
    "Keep walls out of the dashed rings. With Select, you can move the start and the target.",
)
_HINTS = (
    "It has no map. It heads for the target, and searches from there.",
    "Wall the target off, and put the only way in as far from it as you can.",
    "It searches open ground first. Let the way in be a narrow corridor along an edge, from a far corner.",
    f"The gap counts for more than the wall: bring the tightest close to {rules.GAP} px.",
    "Does it find the way just in time? Give it dead ends to search, near the target.",
    "For less wall, move the target toward a corner, and let the edges do some of the work.",
)
_HINTS_FOR_A_GRADUATE = (
    "School has changed how it searches. Watch where the faint lines go first, and where they never go.",
    "Does it follow the edges now? Put the way in well away from them, facing away from the target.",
    "Win first, and save wall later: a comb of many long, narrow dead ends uses up its time.",
    "Scatter small posts where it flies fastest.",
)


def _rings(level: Level) -> Marks:
    """The clear ground round the start and the target, and any wall that is on it or is too thin."""
    spots, parts = rules.trespasses(level), []
    for end in (complex(*level.start), complex(*level.target.center)):
        color = theme.WARNING if end in spots else faded(theme.TEXT, 0.45)
        parts.append(m.dashes(m.circle(end, rules.CLEAR, 48), color, 1.4))
    parts += [m.discs(spot, theme.WARNING, grow=6) for spot in spots.values()]
    thin = [Ref("obstacles", index) for index in rules.too_thin(level)]
    return m.joined(*parts, outlines(level, thin, theme.WARNING, 6))


class StumpPanel:
    def __init__(
        self,
        bench: Workbench,
        roster: Roster,
        effects: Effects,
        opponent: KeptPilot | None,
        prove: Callable[[Level, PilotFlight], None],
        to_school: Callable[[Level], None],
    ) -> None:
        self._bench, self._roster, self._prove, self._to_school = bench, roster, prove, to_school
        self.game, self._picker = Stump(roster, opponent or hangar()[0]), PilotPicker()
        self._effects, self._rings = effects, Memo(_rings)
        self.clock = 0.0
        """The step of the flight on show. An edit rewinds it."""
        self._hint: int | None = None
        self._celebrated: Attempt | None = None

    @property
    def flight(self) -> PilotFlight | None:
        """That of an earlier level is shown only during a drag, which it follows."""
        now = self.game.attempt
        return now.flight if now and (self._bench.preview or self.game.state != "flying") else None

    @property
    def steps(self) -> int:
        """How long the flight on show lasts."""
        return self.flight.ghost.steps if self.flight else 1

    def update(self, seconds: float, played: float) -> None:
        game = self.game
        game.update(self._bench.level, settled=self._bench.preview is None)
        self._effects.update(seconds)
        self.clock = 0 if game.state == "flying" else replayed(self.clock, played * _SPEED, self.steps)
        if game.state == "stumped" and (now := game.attempt) and now is not self._celebrated:
            self._celebrated, medal = now, rules.medal(game.pilot, now.wall)
            self._effects.celebrate(now.level, f"Stumped! A {medal} medal", theme.KEY_NAMES[medal])

    def marks(self, scale: float) -> Marks:
        game = self.game
        parts = [self._rings(self._bench.level), tries_on_the_field(game, scale)]
        if game.proof:
            parts.append(m.dashes(game.proof.path[::3], theme.GOOD, 2))
        if self.flight:
            pilot, ghost = self.flight
            parts += [
                ghost.line(faded(hulls.color_of(pilot.look), 0.5), 1.6),
                hulls.ending(ghost, scale),
                hulls.flying_ship(pilot.look, ghost, self.clock, scale),
            ]
        return m.joined(*parts, self._effects.sparks.marks())

    def show(self, ui: Ui, rows: Rect) -> None:
        game = self.game
        if step := self._picker.show(ui, rows.cut_top(5 * UNIT, UNIT), game.pilot.name, game.pilot.look):
            crew = [kept for kept, _ in self._picker.pilots(ui)]
            here = next((index for index, kept in enumerate(crew) if kept.path == game.kept.path), 0)
            game.face(crew[(here + step) % len(crew)])
        walls(ui, rows.cut_top(8 * UNIT, UNIT), game)
        medals(ui, rows.cut_top(5 * UNIT, UNIT), game)
        tip = "Put it in the editor. Undo brings this level back"
        row = rows.cut_top(4 * UNIT, UNIT)
        if button(ui, row, "Back to the record level", enabled=game.record is not None, tip=tip):
            self._show_record()
        tally(ui, rows, game)
        caption(ui, rows, "How to win")
        aim = (
            f"Draw walls until the pilot fails {game.to_win} of {TRIES} tries. Each lasts {PILOT_TIME} s, "
            "with the start and the walls shifted a little."
        )
        for rule in (aim, *_RULES):
            height = ui.paint.paragraph_height(rule, rows.width, theme.SMALL)
            ui.paint.paragraph(rows.cut_top(height, UNIT / 2), rule, theme.MUTED, theme.SMALL)
        if rematches := self._roster.log(game.kept).rematches:
            text = f"Round {rematches + 1}: it has studied {rematches} of your levels."
            if game.graduated:
                text += f" It is far harder to trap now, so {game.to_win} failures win."
            ui.paint.paragraph(rows.cut_top(5 * UNIT), text, theme.ELITE, theme.SMALL)

    def _show_record(self) -> None:
        """The level in hand keeps its name and its look."""
        record, level = self.game.record_level(), rules.made_fair(self._bench.level)
        self._bench.commit(
            level.but(start=record.start, target=record.target, obstacles=record.obstacles), []
        )

    def _next_hint(self) -> None:
        self._hint = 0 if self._hint is None else self._hint + 1

    def _not_yet(self, ui: Ui, rect: Rect, text: str) -> None:
        hints, hint = _HINTS_FOR_A_GRADUATE if self.game.graduated else _HINTS, ""
        if self._hint is not None:
            place = self._hint % len(hints)
            hint = f"Hint {place + 1} of {len(hints)}: {hints[place]}"
        banner(ui, rect, text, hint, actions=[Action("Hint", self._next_hint)])

    def _shortfall(self, name: str) -> str:
        failures = self.game.failures
        if not failures:
            return f"{name} arrives every time. Draw walls that keep it from the target for {PILOT_TIME} s."
        close = "Close! " if failures >= 0.8 * self.game.to_win else ""
        score = f"{name} failed {failures} of {TRIES} tries, and you need {self.game.to_win}."
        return f"{close}{score} The faint lines got through."

    def _won(self, ui: Ui, rect: Rect, now: Attempt) -> None:
        game = self.game
        record = "A new record." if game.new_record else f"Your record is {game.record:,} px."
        better = [
            f"{name.capitalize()} is {most:,} px." for name, most in rules.MEDALS.items() if most < now.wall
        ]
        if rules.is_novice(game.pilot):
            better = ["Silver and gold take a pilot with a full schooling."]
        detail = " ".join([record, *better[-1:], "The green dashes show the way."])
        text = f"Stumped, with {now.wall:,} px of wall: a {rules.medal(game.pilot, now.wall)} medal!"
        banner(
            ui,
            rect,
            text,
            detail,
            theme.GOOD,
            [Action("Send it back to school", lambda: self._to_school(now.level))],
        )

    def verdict(self, ui: Ui, rect: Rect) -> None:
        game, now, name = self.game, self.game.attempt, shortened(self.game.pilot.name, 24)
        self._effects.show_callout(ui)
        if now is None or game.state in ("flying", "trying"):
            self._not_yet(ui, rect, f"{name} is flying your level.")
        elif game.state == "unfair":
            mend = Action("Make it fair", lambda: self._bench.commit(rules.made_fair(now.level)))
            actions = [mend] if rules.broken_rule(now.level) else []
            banner(ui, rect, f"This does not count. {now.fault}", "", theme.WARNING, actions)
        elif game.state == "flown":
            self._not_yet(ui, rect, self._shortfall(name))
        elif game.state == "stumped":
            self._won(ui, rect, now)
        elif flight := now.flight:
            proof = "Pathfinder is looking for a way." if game.state == "proving" else "So does Pathfinder."
            actions = [Action("Fly it yourself", lambda: self._prove(now.proof, flight))]
            banner(ui, rect, f"{name} fails. {proof}", "", theme.WARNING, actions)
