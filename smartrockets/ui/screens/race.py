"""Flying a level yourself, against the champion's ghost or against pilots."""

from collections.abc import Callable, Sequence
from typing import Self

from smartrockets.arrays import Floats
from smartrockets.controllers.player import PlayerFlight
from smartrockets.flight import DT, STEPS_PER_SECOND, Outcome, World
from smartrockets.game.level_session import LevelSession
from smartrockets.game.medals import medal_news, next_medal
from smartrockets.game.pilots.flights import Rival
from smartrockets.game.progress import HandFlight
from smartrockets.level import Level
from smartrockets.picture import hulls, theme
from smartrockets.picture import marks as m
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.status import Status
from smartrockets.picture.theme import UNIT
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER, RIGHT
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.effects import Effects
from smartrockets.ui.panels.frame import Frame
from smartrockets.ui.panels.gauges import Reading
from smartrockets.ui.panels.medal import MEDAL_WIDTH, medal_badge
from smartrockets.ui.panels.message import Message
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action
from smartrockets.ui.widgets.buttons import button, choice
from smartrockets.ui.widgets.headings import shortened

_SPEEDS = {"Real time": 1, "Half speed": 0.5, "Quarter speed": 0.25}
_FULL_THROTTLE = 70
"""With the pointer this many points from the rocket."""
_AGAIN = keys.RESTART._replace(help="Fly again")
_HOW = "Hold the arrow keys or W, A, S, D; or hold the mouse button where you want to thrust."


class RaceScreen(Screen):
    guide = (
        f"{_HOW} Your input is read once every quarter second and becomes one gene, so you fly by the same "
        "rules as every rocket. Afterwards your flight can join a population of blind rockets."
    )

    def __init__(
        self,
        navigator: Navigator,
        level: Level,
        rivals: Sequence[Rival],
        *,
        landed: Callable[[Ghost], None] = lambda flight: None,
        adopt: Callable[[Floats], None] | None = None,
        progress_key: str = "",
    ) -> None:
        """`landed` is told of each flight as it ends. With `adopt`, the player may hand one over.

        With a `progress_key`, an arrival earns a medal and a record on that level.
        """
        super().__init__(navigator)
        self._level, self._world, self._landed, self._on_adopt = level, World.of(level), landed, adopt
        self._rivals = sorted(rivals, key=lambda rival: (not rival.ghost.arrived, rival.ghost.steps))
        self._progress_key = progress_key
        self._best = self._rivals[0]
        self._stage, self._speed = Stage(), "Half speed"
        self._effects = Effects(self.preferences, self.sounds, self._stage.camera)
        self.frame = Frame(self.preferences, navigator.back, navigator.help)
        self._again()

    @classmethod
    def of_run(cls, navigator: Navigator, session: LevelSession, run: Run) -> Self:
        champion = Rival("Champion", Ghost.of(run.champion, run.world))
        adopt = session.adopt if run.settings.controller == "genes" else None
        level = run.level.model_copy(update={"flight_time": run.flight_time})
        key = session.memory.progress_key if run.level == session.level else ""
        return cls(navigator, level, [champion], adopt=adopt, progress_key=key)

    @property
    def _record(self) -> float | None:
        flight = self.progress.by_hand(self._progress_key)
        return flight.time if flight else None

    def _note_arrival(self) -> None:
        before = self._record
        flown = HandFlight(time=self.flight.flights.time[0], genome=self.flight.genome.tolist())
        self.progress.note_by_hand(self._progress_key, flown)
        self._news = medal_news(self._level, flown.time, before)

    @property
    def _player(self) -> Ghost:
        return Ghost(self._world, self.flight.flights, self.flight.path)

    def _again(self) -> None:
        self.flight = PlayerFlight(self._world, self._level.genes)
        self._clock, self._launched = 0.0, False
        self._held = self._tapped = 0j
        self._news = ""

    @property
    def over(self) -> bool:
        return self.flight.outcome != Outcome.FLYING and self._clock >= self.flight.steps

    def update(self, seconds: float) -> None:
        self._effects.update(seconds)
        if self._launched and not self.navigator.helping:
            was_over = self.over
            self._clock += seconds * STEPS_PER_SECOND * _SPEEDS[self._speed]
            while self.flight.outcome == Outcome.FLYING and self.flight.steps <= self._clock:
                self.flight.steer(self._held or self._tapped)
                self._tapped = 0j
            self.sounds.engines(0 if self.over else min(abs(self._held), 1))
            if self.over and not was_over:
                self._mark_the_end()
                self._landed(self._player)
                if self._progress_key and self.flight.outcome == Outcome.ARRIVED:
                    self._note_arrival()

    def _mark_the_end(self) -> None:
        best = self._best.ghost
        if self.flight.outcome != Outcome.ARRIVED:
            self.sounds.play("crash")
        elif best.arrived and best.steps <= self.flight.steps:
            self.sounds.play("win")
        else:
            self._effects.celebrate(self._level, "You win!", theme.PLAYER)

    def show(self, ui: Ui, area: Rect) -> None:
        frame, level = self.frame, self._level
        (name, best, look), shown = self._best, min(self._clock, self.flight.steps)
        with frame.field(ui, area, level) as rect:
            status = self._draw(ui, rect, shown)
        to_beat = f"{best.steps * DT:.2f} s" if best.arrived else "no arrival"
        stats = (
            ("You", f"{shown * DT:.2f} s", theme.PLAYER),
            (shortened(name), to_beat, hulls.color_of(look) if look else theme.CHAMPION),
            ("Time allowed", f"{self._level.flight_time:g} s", theme.MUTED),
        )
        frame.header(ui, f"{level.name}: your turn", stats)
        frame.gauges(ui, Reading(status, "You", theme.PLAYER))
        frame.drawer(ui, {})
        self._pace(ui, frame.bar(ui, 52 * UNIT, CENTER))
        if self._record is not None:
            medal_badge(ui, frame.bar(ui, MEDAL_WIDTH, RIGHT), level, self._record)
        frame.say(ui, self._verdict())

    def _pace(self, ui: Ui, row: Rect) -> None:
        # Once the flight is over, the verdict has this button.
        if not self.over and button(ui, row.cut_right(96, UNIT), "Fly again", _AGAIN):
            self._again()
        names = list(_SPEEDS)
        self._speed = choice(ui, row, "Speed", names, self._speed) or self._speed
        if ui.pressed(keys.SLOW_MOTION):
            self._speed = names[(names.index(self._speed) + 1) % len(names)]

    def _read_input(self, ui: Ui, rect: Rect, rocket: complex) -> None:
        ui.grab("thrust", rect)
        if not self.over:
            ui.pressed(keys.ARROWS._replace(help="Thrust; W, A, S, D too"))
        held_keys = ui.held_keys if ui.enabled else set()
        self._held = sum((keys.STEERING.get(key, 0j) for key in held_keys), 0j)
        if ui.grabbed == "thrust":
            self._held = (ui.pointer - self._stage.camera.to_screen(rocket)).conjugate() / _FULL_THROTTLE
        if self._held and not self._launched:
            self._launched = True
            self.sounds.play("launch")
        if ui.event is None and not ui.paint.on:
            # A press has just been taken. It counts even if it is let go before the next gene is read.
            self._tapped = self._held or self._tapped

    def _draw(self, ui: Ui, rect: Rect, shown: float) -> Status:
        stage, level, player = self._stage, self._level, self._player
        place, status = complex(player.pose(shown).place[0]), player.status(shown)
        stage.steer(ui, rect)
        if not self.over:
            stage.camera.look_at(place, 0.1)
        with stage.showing(ui, rect, level, self._clock * DT, self.preferences.reduced_motion, status):
            self._read_input(ui, rect, place)
            size, aim = max(level.rocket.radius, 6 / stage.camera.scale), self._held / max(abs(self._held), 1)
            parts = [
                *(self._rival_marks(rival, size) for rival in self._rivals),
                player.line(theme.PLAYER, until=shown),
                player.rocket(shown, size, theme.PLAYER),
            ]
            if aim and not self.over:
                tail, tip = place + aim * size * 4, place + aim * size * 8
                parts.append(m.arrows(tail, tip, theme.PLAYER, size))
            stage.draw(ui, m.joined(*parts, self._effects.sparks.marks()))
        self._effects.show_callout(ui)
        return status

    def _rival_marks(self, rival: Rival, size: float) -> Marks:
        if rival.look:
            return hulls.flying_ship(rival.look, rival.ghost, self._clock, self._stage.camera.scale)
        return m.joined(
            rival.ghost.line(theme.mixed(theme.SPACE, theme.CHAMPION, 0.5)),
            rival.ghost.rocket(self._clock, size, theme.faded(theme.CHAMPION, 0.75)),
        )

    def _verdict(self) -> Message:
        flight, (name, best, look) = self.flight, self._best
        if not self.over:  # if it folded away, the level would grow under the player's hand
            goal = next_medal(self._level, self._record) if self._progress_key else ""
            detail = f"The clock starts with your first thrust. Each quarter second is one gene. {goal}"
            return Message(_HOW, detail, stays=True)
        lead, color = (best.steps - flight.steps) * DT, theme.GOOD
        if flight.flights.too_fast[0]:
            speed, limit = flight.flights.end_speed[0], self._level.target.max_speed
            text, color = f"Too fast! You came in at {speed:.0f} px/s; the limit is {limit:g}.", theme.WARNING
        elif flight.outcome != Outcome.ARRIVED:
            text = "You crashed." if flight.outcome == Outcome.CRASHED else "Out of time."
            color = theme.WARNING
        elif not best.arrived:
            text = "You arrived, which no rocket has yet."
        else:
            rival = shortened(name, 40) if look else "the champion"
            text = f"You arrived {abs(lead):.2f} s {'ahead of' if lead > 0 else 'behind'} {rival}."
        actions, detail = [Action("Fly again", self._again, _AGAIN)], ""
        if len(self._rivals) > 1:
            detail = "  ·  ".join(f"{shortened(each.name)} {each.ghost.ending}" for each in self._rivals)
        if adopt := self._on_adopt:
            actions.append(Action("Add to the population", lambda: self._adopt(adopt)))
            detail = "Evolution can improve on your flight, but a run with help earns no stars."
        return Message(f"{text} {self._news}", detail, color, actions)

    def _adopt(self, adopt: Callable[[Floats], None]) -> None:
        adopt(self.flight.genome.copy())
        self.navigator.back()
        self.notices.tell("Your flight has joined the population.")
