"""A mission's level with its pieces: the landscape while planning, and the swarm after a launch."""

import math

import numpy as np

from smartrockets.fitness.tour import Tour
from smartrockets.flight import STEPS_PER_SECOND
from smartrockets.game.missions.mission import Mission
from smartrockets.level import Level
from smartrockets.level.pieces import Beacon, NoGo
from smartrockets.memo import Memo
from smartrockets.picture import marks as m
from smartrockets.picture import pieces, theme
from smartrockets.picture.landscape import landscape
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost, Playback
from smartrockets.picture.theme import UNIT
from smartrockets.training.run import Run
from smartrockets.training.stuck import Stuck
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.panels.gauges import Reading
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.placement import clear_place, landmarks
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.glass import glass

_MOST_TRACED, _TRACE_STEPS = 24, 8


def _trace(run: Run | None) -> Marks:
    """The paths of some of a run's last generation, and its champion's, faintly."""
    if run is None:
        return m.NOTHING
    playback = Playback(run.world, run.latest.flights, run.latest.brood.elites)
    steps = np.arange(0, playback.duration + _TRACE_STEPS, _TRACE_STEPS).tolist()
    stride = math.ceil(len(playback.flights) / _MOST_TRACED)
    places = np.array([playback.places(step)[::stride] for step in steps])
    moved = places[:-1] != places[1:]
    paths = m.lines(places[:-1][moved], places[1:][moved], theme.faded(theme.TRAIL, 0.16), grow=0.6)
    return m.joined(
        paths, Ghost.of(run.champion, run.world).line(theme.mixed(theme.SPACE, theme.CHAMPION, 0.7), 1.4)
    )


def _layout(level: Level) -> Marks:
    """With no beacon the way is drawn all the same, since it is the mission's problem."""
    led = any(isinstance(piece, Beacon) for piece in level.pieces)
    return m.joined(m.NOTHING if led else pieces.way(level), pieces.layout(level))


def _stuck_marks(stuck: dict[int, Stuck], seed: int, pulse: float) -> Marks:
    """Where the seed on show got stuck, with the way that it was being pulled; and a ring for each other."""
    shown, others = stuck[seed], np.array([each.place for other, each in stuck.items() if other != seed])
    way = np.exp(1j * np.angle(shown.heading_for.center - shown.place))
    return m.joined(
        m.discs(others, theme.faded(theme.BAD, 0.7), 14, stroke=1.2),
        pieces.stuck(shown.place, shown.places, pulse),
        m.arrows(shown.place + 38 * way, shown.place + 90 * way, theme.BAD, 14, 2.5),
    )


class MissionField:
    def __init__(self, mission: Mission, swarm: SwarmPanel) -> None:
        self._mission, self._swarm = mission, swarm
        self.landscape_on = False
        self._clock = 0.0
        self._seen: Run | None = None
        """The last generation that the player saw."""
        self._arrival_seen = False
        self._layout, self._trace = Memo(_layout), Memo(_trace)
        self._tour, self._landscape = Memo(Tour), Memo(landscape)

    def update(self, seconds: float) -> None:
        mission, swarm = self._mission, self._swarm
        level = mission.plan.mission
        if watching := mission.watching:
            background = watching.background
            swarm.update(seconds, background.run, background.known, background.clock, False)
            self._seen, self._clock = background.run or self._seen, 0
        elif mission.opening:
            swarm.update(seconds, mission.opening, None, mission.opening_clock, False)
        elif mission.phase == "won" and mission.last:
            self._seen = run = mission.last.shown.run
            self._tick(seconds, run.champion.time + 1)
            swarm.update(seconds, run, run, self._clock, False)
        else:
            self._tick(seconds, level.flight_time)
            swarm.update(seconds, None, None, self._clock, False)
        arrived = watching is not None and watching.best_time is not None
        if arrived and not self._arrival_seen:
            swarm.celebrate(level)
        self._arrival_seen = arrived

    def _tick(self, seconds: float, period: float) -> None:
        self._clock = (self._clock + seconds * STEPS_PER_SECOND) % (period * STEPS_PER_SECOND)

    def show(self, ui: Ui, rect: Rect, on_top: Marks, pulse: float) -> Reading:
        mission, swarm = self._mission, self._swarm
        plan, planning = mission.plan, mission.phase == "planning"
        shaping = plan.draft is not None and isinstance(plan.piece, Beacon | NoGo)
        reading = swarm.reading(ui, plan.mission)
        with swarm.showing(ui, rect, plan.mission, status=reading.status):
            if ui.paint.on and (shaping or self.landscape_on):
                self._draw_landscape(ui)
            if ui.paint.on:
                behind = self._last_attempt(pulse) if planning else m.NOTHING
                layout = m.faded(self._layout(plan.level), 1 if planning else 0.8)
                swarm.stage.draw(ui, m.joined(behind, layout, on_top))
            if planning:
                pad = swarm.stage.camera.to_screen(complex(*plan.mission.start))
                label = Rect(pad.real, pad.imag - 3 * UNIT, 0, 0).inset(-3 * UNIT, -UNIT)
                ui.paint.text(label, "Start", theme.ACCENT, theme.SMALL, CENTER, bold=True)
        return reading

    def _leg_on_show(self, ui: Ui) -> int:
        """The one that leads to the selected beacon, or else the one nearest to the pointer."""
        plan = self._mission.plan
        tour, beacons = self._tour(plan.level), plan.indices(Beacon)
        if plan.selected in beacons:
            lured = [leg for leg, stop in enumerate(tour.stops) if stop.kind in ("beacon", "key")]
            return lured[beacons.index(plan.selected)]
        return int(tour.nearest_legs(np.array([self._swarm.stage.camera.to_level(ui.pointer)]))[0])

    def _draw_landscape(self, ui: Ui) -> None:
        level, leg, stage = self._mission.plan.level, self._leg_on_show(ui), self._swarm.stage
        stage.draw(ui, self._landscape(level, leg))
        text = f"Fitness on the way to {self._tour(level).stops[leg]}. Warmer is fitter, rock or no rock."
        width, camera = ui.paint.width(text, theme.SMALL) + 2 * UNIT, stage.camera
        room = camera.level_rect.inset(UNIT)
        labelled = [mark.inset(-3 * UNIT) for mark in landmarks(level, camera.rect)]
        prompts = room.inset().cut_bottom(3 * UNIT)  # the tray's prompts reach up into this strip
        label = clear_place(room, width, 3 * UNIT, [*labelled, prompts])
        glass(ui, label)
        ui.paint.text(label, text, size=theme.SMALL, align=CENTER)

    def _last_attempt(self, pulse: float) -> Marks:
        last, stuck, run = self._mission.last, self._mission.stuck, self._seen
        if run and run.level.obstacles != self._mission.plan.mission.obstacles:
            return m.NOTHING
        if last is None or (run and run.level != last.level):  # it was stopped before its verdict
            return self._trace(run)
        trace = self._trace(last.shown.run)
        return trace if last.won else m.joined(trace, _stuck_marks(stuck, last.shown.run.seed, pulse))
