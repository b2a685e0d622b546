"""Flying a level yourself, against the champion's ghost."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from smartrockets.controllers.player import PlayerFlight
from smartrockets.flight import DT, STEPS_PER_SECOND, Outcome
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import UNIT
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.panels import frame
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect
from smartrockets.ui.screens.screen import Screen
from smartrockets.ui.session.outing import Outing
from smartrockets.ui.widgets.buttons import button, choice

if TYPE_CHECKING:
    from smartrockets.ui.navigator import Navigator

_SPEEDS = {"Real time": 1, "Half speed": 0.5, "Quarter speed": 0.25}
_FULL_THROTTLE = 70
"""With the pointer this many points from the rocket."""
_HOW = "Hold the arrow keys or W, A, S, D; or hold the mouse button where you want to thrust."


class RaceScreen(Screen):
    guide = (
        f"{_HOW} Your input is read once every quarter second and becomes one gene, so you fly by the same "
        "rules as the swarm. Afterwards your flight can join the population."
    )

    def __init__(self, go: Navigator, outing: Outing, run: Run) -> None:
        super().__init__(go)
        self._outing, self._run, self._rival = outing, run, Ghost.of(run.champion, run.world)
        self._stage, self._speed = Stage(), 1
        self._again()

    def _again(self) -> None:
        self.pilot = PlayerFlight(self._run.world, self._run.controller.flight_genes)
        self._clock, self._launched = 0.0, False
        self._held = self._tapped = 0j

    @property
    def over(self) -> bool:
        return self.pilot.outcome != Outcome.FLYING and self._clock >= self.pilot.steps

    def update(self, seconds: float) -> None:
        if self._launched and not self.app.helping:
            was_over = self.over
            self._clock += seconds * STEPS_PER_SECOND * list(_SPEEDS.values())[self._speed]
            while self.pilot.outcome == Outcome.FLYING and self.pilot.steps <= self._clock:
                self.pilot.steer(self._held or self._tapped)
                self._tapped = 0j
            if self.over and not was_over:
                self.app.sound("win" if self.pilot.outcome == Outcome.ARRIVED else "crash")

    def show(self, ui: Ui, area: Rect) -> None:
        area = area.inset(frame.GAP, UNIT)
        header, strip = area.cut_top(5 * UNIT, UNIT), area.cut_bottom(8 * UNIT, UNIT)
        champion, shown = self._run.champion, min(self._clock, self.pilot.steps)
        frame.back_button(ui, header, self.go)
        frame.help_button(ui, header, self.go)
        self._pace(ui, header.cut_right(420, 3 * UNIT).inset(0, 4))
        stats = (
            ("You", f"{shown * DT:.2f} s", theme.PLAYER),
            ("Champion", f"{champion.time:.2f} s" if champion.arrived else "no arrival", theme.CHAMPION),
            ("Time allowed", f"{self._run.flight_time:g} s", theme.MUTED),
        )
        frame.heading(ui, header, f"{self._run.level.name}: your turn", stats)
        self._stage.steer(ui, area)
        self._draw(ui, area, shown)
        self._verdict(ui, strip)

    def _pace(self, ui: Ui, row: Rect) -> None:
        if button(ui, row.cut_right(96, UNIT), "Try again", keys.RESTART._replace(help="Try again")):
            self._again()
        picked = choice(ui, row, "Speed", list(_SPEEDS), self._speed)
        self._speed = (
            (self._speed + bool(ui.pressed(keys.SLOW_MOTION))) % len(_SPEEDS) if picked is None else picked
        )

    def _read_input(self, ui: Ui, rect: Rect, rocket: complex) -> None:
        ui.grab("thrust", rect)
        if not self.over:
            ui.pressed(keys.ARROWS._replace(help="Thrust; W, A, S, D too"))
        self._held = (
            sum((keys.STEERING[key] for key in ui.held_keys if key in keys.STEERING), 0j) * ui.enabled
        )
        if ui.grabbed == "thrust":
            self._held = (ui.pointer - self._stage.camera.to_screen(rocket)).conjugate() / _FULL_THROTTLE
        if self._held and not self._launched:
            self._launched = True
            self.app.sound("launch")
        if (
            ui.event is None and not ui.paint.on
        ):  # a press that was just taken: a tap shorter than a gene counts
            self._tapped = self._held or self._tapped

    def _draw(self, ui: Ui, rect: Rect, shown: float) -> None:
        stage, level = self._stage, self._run.level
        player = Ghost(self.pilot.path, self.pilot.genome)
        place = complex(player.pose(shown).place[0])
        if not self.over:
            stage.camera.look_at(place, 0.1)
        with stage.showing(ui, rect, level, self._clock * DT, self.app.preferences.reduced_motion):
            self._read_input(ui, rect, place)
            size, aim = max(level.rocket.radius, 5 / stage.camera.scale), self._held / max(abs(self._held), 1)
            parts = [
                self._rival.line(theme.mixed(theme.SPACE, theme.CHAMPION, 0.5)),
                self._rival.rocket(self._clock, size, theme.faded(theme.CHAMPION, 0.75)),
                player.line(theme.PLAYER, until=shown),
                player.rocket(shown, size, theme.PLAYER),
            ]
            if aim and not self.over:
                parts.append(
                    m.arrows(np.array([place + aim * size * 4]), place + aim * size * 8, theme.PLAYER, size)
                )
            stage.draw(ui, m.joined(*parts))

    def _verdict(self, ui: Ui, rect: Rect) -> None:
        pilot, champion = self.pilot, self._run.champion
        if not self.over:
            frame.banner(
                ui, rect, _HOW, "The clock starts with your first thrust. Each quarter second is one gene."
            )
            return
        lead, color = (champion.steps - pilot.steps) * DT, theme.GOOD
        if pilot.outcome != Outcome.ARRIVED:
            text, color = (
                "You crashed." if pilot.outcome == Outcome.CRASHED else "Out of time.",
                theme.WARNING,
            )
        elif not champion.arrived:
            text = "You arrived, which no rocket has yet."
        else:
            text = f"You arrived {abs(lead):.2f} s {'ahead of' if lead > 0 else 'behind'} the champion."
        actions = frame.Action("Fly again", self._again), frame.Action("Add to the population", self._adopt)
        frame.banner(
            ui,
            rect,
            text,
            "Evolution can improve on your flight, but a run with help earns no stars.",
            color,
            actions,
        )

    def _adopt(self) -> None:
        genome = self.pilot.genome.copy()
        self._outing.note_progress(self._outing.lane.run)
        self._outing.lane.do(lambda run: run.adopt(genome))
        self.go.back()
        self.app.tell("Your flight has joined the population.")
