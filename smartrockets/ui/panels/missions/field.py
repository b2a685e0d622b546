"""A mission's level with its pieces: the landscape while planning, and the swarm after a launch."""

import numpy as np

from smartrockets.fitness.tour import Tour
from smartrockets.flight import STEPS_PER_SECOND, World
from smartrockets.game.missions.mission import Mission
from smartrockets.level import Level
from smartrockets.level.pieces import Beacon, NoGo
from smartrockets.memo import Memo
from smartrockets.picture import marks as m
from smartrockets.picture import pieces, theme
from smartrockets.picture.landscape import landscape
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import UNIT, Color
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.panels.gauges import Reading
from smartrockets.ui.panels.missions.last_launch import stuck_marks, trace
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.placement import clear_place, landmarks
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.glass import glass

_DASH_STEPS = 3


def _layout(level: Level) -> Marks:
    """With no beacon the way is drawn all the same, since it is the mission's problem."""
    led = any(isinstance(piece, Beacon) for piece in level.pieces)
    return m.joined(m.NOTHING if led else pieces.way(level), pieces.layout(level))


def _free_fall(level: Level) -> Marks:
    """Where a rocket goes with its engine off. A swarm that bumpers throw about stays near that path."""
    if not (level.is_ballistic and level.tray.bumper):
        return m.NOTHING
    path = Ghost.flying(World.of(level), np.zeros((level.genes, 3))).path
    return m.dashes(path[::_DASH_STEPS], theme.faded(theme.TEXT, 0.6), 1.6)


def _label(ui: Ui, place: complex, text: str, color: Color) -> None:
    box = Rect(place.real, place.imag, 0, 0).inset(-3 * UNIT, -UNIT)
    ui.paint.box(box, theme.faded(theme.BACKGROUND, 0.6))
    ui.paint.text(box, text, color, theme.SMALL, CENTER, bold=True)


class MissionField:
    def __init__(self, mission: Mission, swarm: SwarmPanel) -> None:
        self._mission, self._swarm = mission, swarm
        self.landscape_leg: int | None = None
        """The one whose landscape the player has asked for."""
        self._clock = 0.0
        self._seen: Run | None = None
        """The last generation that the player saw."""
        self._arrival_seen = False
        self._layout, self._trace = Memo(_layout), Memo(trace)
        self._free_fall = Memo(_free_fall)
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
            if ui.paint.on and (shaping or self.landscape_leg is not None):
                self._draw_landscape(ui)
            if ui.paint.on:
                behind = self._last_attempt(pulse) if planning else m.NOTHING
                fall = self._free_fall(plan.level) if planning and not plan.refusal else m.NOTHING
                layout = m.faded(self._layout(plan.level), 1 if planning else 0.8)
                swarm.stage.draw(ui, m.joined(behind, fall, layout, on_top))
            if planning:
                self._label_start(ui, plan.mission)
        return reading

    def _label_start(self, ui: Ui, level: Level) -> None:
        camera = self._swarm.stage.camera
        pad = camera.to_screen(complex(*level.start))
        room_above = pad.imag - camera.level_rect.y >= 4 * UNIT
        _label(ui, pad + (-3j if room_above else 3j) * UNIT, "Start", theme.ACCENT)

    def next_landscape(self) -> None:
        """Show each leg's landscape in turn, from the one that the swarm stuck on; and then none."""
        legs, first = len(self._tour(self._mission.plan.level).stops), self._stuck_leg() or 0
        if self.landscape_leg is None:
            self.landscape_leg = first
        else:
            following = (self.landscape_leg + 1) % legs
            self.landscape_leg = None if following == first else following

    def _stuck_leg(self) -> int | None:
        """The leg that the last launch was lost on, if the way still has it."""
        last, stops = self._mission.last, self._tour(self._mission.plan.level).stops
        if last is None or last.won:
            return None
        stop = self._mission.stuck[last.shown.run.seed].heading_for
        return stops.index(stop) if stop in stops else None

    def _leg_on_show(self, ui: Ui) -> int:
        """To the beacon in hand; or the one asked for, the one lost on, or the nearest to the pointer."""
        plan = self._mission.plan
        tour, beacons = self._tour(plan.level), plan.indices(Beacon)
        if plan.draft is not None and plan.selected in beacons:
            lured = [leg for leg, stop in enumerate(tour.stops) if stop.kind in ("beacon", "key")]
            return lured[beacons.index(plan.selected)]
        if self.landscape_leg is not None:
            return min(self.landscape_leg, len(tour.stops) - 1)
        if (stuck := self._stuck_leg()) is not None:
            return stuck
        return int(tour.nearest_legs(np.array([self._swarm.stage.camera.to_level(ui.pointer)]))[0])

    def _draw_landscape(self, ui: Ui) -> None:
        level, leg, stage = self._mission.plan.level, self._leg_on_show(ui), self._swarm.stage
        stage.draw(ui, self._landscape(level, leg))
        stops = self._tour(level).stops
        text = f"Fitness on the way to {stops[leg]}. Warmer is fitter, rock or no rock."
        if len(stops) > 1:
            text = f"Leg {leg + 1} of {len(stops)}. {text}"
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
        paths = self._trace(last.shown.run)
        return paths if last.won else m.joined(paths, stuck_marks(stuck, last.shown.run.seed, pulse))
