"""Flying a level yourself, against the champion's ghost or against pilots."""

from collections.abc import Callable, Sequence
from typing import Self

import numpy as np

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
from smartrockets.picture.theme import UNIT
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.layout import header_and_body
from smartrockets.ui.navigator import Navigator, Screen
from smartrockets.ui.panels.gauges import gauges
from smartrockets.ui.panels.medal import MEDAL_WIDTH, medal_badge
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, banner
from smartrockets.ui.widgets.buttons import button, choice
from smartrockets.ui.widgets.headings import heading

_SPEEDS = {"Real time": 1, "Half speed": 0.5, "Quarter speed": 0.25}
_FULL_THROTTLE = 70
"""With the pointer this many points from the rocket."""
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
        self._rivals, self._progress_key = rivals, progress_key
        self._best = min(rivals, key=lambda rival: (not rival.ghost.arrived, rival.ghost.steps))
        self._stage, self._speed = Stage(), 1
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
        flown, before = (
            HandFlight(time=self.flight.flights.time[0], genome=self.flight.genome.tolist()),
            self._record,
        )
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
        if self._launched and not self.navigator.helping:
            was_over = self.over
            self._clock += seconds * STEPS_PER_SECOND * list(_SPEEDS.values())[self._speed]
            while self.flight.outcome == Outcome.FLYING and self.flight.steps <= self._clock:
                self.flight.steer(self._held or self._tapped)
                self._tapped = 0j
            if self.over and not was_over:
                self.sounds.play("win" if self.flight.outcome == Outcome.ARRIVED else "crash")
                self._landed(self._player)
                if self._progress_key and self.flight.outcome == Outcome.ARRIVED:
                    self._note_arrival()

    def show(self, ui: Ui, area: Rect) -> None:
        header, area = header_and_body(area)
        strip = area.cut_bottom(8 * UNIT, UNIT)
        (name, best, look), shown = self._best, min(self._clock, self.flight.steps)
        self.back_and_help(ui, header, header)
        self._pace(ui, header.cut_right(420, 3 * UNIT).inset(0, 4))
        stats = (
            ("You", f"{shown * DT:.2f} s", theme.PLAYER),
            (
                f"{name:.20}",
                f"{best.steps * DT:.2f} s" if best.arrived else "no arrival",
                hulls.color_of(look) if look else theme.CHAMPION,
            ),
            ("Time allowed", f"{self._level.flight_time:g} s", theme.MUTED),
        )
        heading(ui, header, f"{self._level.name}: your turn", stats)
        self._draw(ui, area, shown)
        if self._record is not None:
            corner = self._stage.camera.level_rect.inset(UNIT).cut_top(3.25 * UNIT).cut_right(MEDAL_WIDTH)
            medal_badge(ui, corner, self._level, self._record)
        self._verdict(ui, strip)

    def _pace(self, ui: Ui, row: Rect) -> None:
        if button(ui, row.cut_right(96, UNIT), "Try again", keys.RESTART._replace(help="Try again")):
            self._again()
        picked = choice(ui, row, "Speed", list(_SPEEDS), self._speed)
        if picked is not None:
            self._speed = picked
        if ui.pressed(keys.SLOW_MOTION):
            self._speed = (self._speed + 1) % len(_SPEEDS)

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

    def _draw(self, ui: Ui, rect: Rect, shown: float) -> None:
        stage, level, player = self._stage, self._level, self._player
        place, status = complex(player.pose(shown).place[0]), player.status(shown)
        gauges(ui, rect, level, status, "You", theme.PLAYER)
        stage.steer(ui, rect)
        if not self.over:
            stage.camera.look_at(place, 0.1)
        with stage.showing(ui, rect, level, self._clock * DT, self.preferences.reduced_motion, status):
            self._read_input(ui, rect, place)
            size, aim = max(level.rocket.radius, 5 / stage.camera.scale), self._held / max(abs(self._held), 1)
            parts = [
                *(self._rival_marks(rival, size) for rival in self._rivals),
                player.line(theme.PLAYER, until=shown),
                player.rocket(shown, size, theme.PLAYER),
            ]
            if aim and not self.over:
                parts.append(
                    m.arrows(np.array([place + aim * size * 4]), place + aim * size * 8, theme.PLAYER, size)
                )
            stage.draw(ui, m.joined(*parts))

    def _rival_marks(self, rival: Rival, size: float) -> Marks:
        if rival.look:
            return hulls.flying_ship(rival.look, rival.ghost, self._clock, self._stage.camera.scale)
        return m.joined(
            rival.ghost.line(theme.mixed(theme.SPACE, theme.CHAMPION, 0.5)),
            rival.ghost.rocket(self._clock, size, theme.faded(theme.CHAMPION, 0.75)),
        )

    def _verdict(self, ui: Ui, rect: Rect) -> None:
        flight, (name, best, look) = self.flight, self._best
        if not self.over:
            goal = next_medal(self._level, self._record) if self._progress_key else ""
            banner(
                ui,
                rect,
                _HOW,
                f"The clock starts with your first thrust. Each quarter second is one gene. {goal}",
            )
            return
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
            rival = f"{name:.40}" if look else "the champion"
            text = f"You arrived {abs(lead):.2f} s {'ahead of' if lead > 0 else 'behind'} {rival}."
        actions, detail = [Action("Fly again", self._again)], ""
        if adopt := self._on_adopt:
            actions.append(Action("Add to the population", lambda: self._adopt(adopt)))
            detail = "Evolution can improve on your flight, but a run with help earns no stars."
        banner(ui, rect, f"{text} {self._news}", detail, color, actions)

    def _adopt(self, adopt: Callable[[Floats], None]) -> None:
        adopt(self.flight.genome.copy())
        self.navigator.back()
        self.notices.tell("Your flight has joined the population.")
