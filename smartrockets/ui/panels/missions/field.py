"""A mission's level with its pieces: the landscape while planning, and the swarm after a launch."""

import numpy as np

from smartrockets.arrays import Points
from smartrockets.fitness.tour import Tour
from smartrockets.flight import DT, STEPS_PER_SECOND
from smartrockets.game.latest import Latest
from smartrockets.game.missions.coasting import bounces_off_movers, coast, is_thrown
from smartrockets.game.missions.guidance import shows_way
from smartrockets.game.missions.mission import Mission
from smartrockets.level import Level
from smartrockets.level.pieces import Beacon, NoGo
from smartrockets.memo import Memo
from smartrockets.picture import marks as m
from smartrockets.picture import pieces, theme
from smartrockets.picture.goals import landing_pad
from smartrockets.picture.landscape import landscape
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.scene import mover_at
from smartrockets.picture.status import door_shares
from smartrockets.picture.theme import UNIT
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.gauges import Reading
from smartrockets.ui.panels.missions.last_launch import COAST, pace, stuck_marks, trace, waypoints
from smartrockets.ui.panels.missions.placing import Placing, handle_of
from smartrockets.ui.panels.missions.standings import Standings
from smartrockets.ui.panels.missions.tags import Note, Tags
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.slider import slider

_DASH, _FADE = 11, 260
"""In px."""
_GHOST = 0.3
"""The opacity of a moving part, as it stands when the dashed line meets it."""
_SIGNS_OVER_ROCKETS = 0.6
"""Signs are drawn again over the swarm, so opaque that they can be read and a rocket can still be seen."""


def _way(level: Level) -> Marks:
    """With no beacon it is drawn all the same, where it is the mission's problem."""
    led = any(isinstance(piece, Beacon) for piece in level.pieces)
    return pieces.way(level) if led or shows_way(level) else m.NOTHING


def _coast(level: Level) -> tuple[Points, Marks]:
    """Its path, and dashes of one length, whatever the speed. They fade out where the rocket flies on."""
    if not is_thrown(level):
        return np.empty(0, complex), m.NOTHING
    path, flies_on = coast(level)
    flown = np.append(0, np.cumsum(np.abs(np.diff(path))))
    along = np.arange(0, flown[-1], _DASH)
    left = (flown[-1] - along[:-1]) / _FADE if flies_on else np.ones_like(along[:-1])
    dashes = m.trail(np.interp(along, flown, path), m.tinted(COAST, np.minimum(left, 1)), 1.6)[::2]
    met = dict(bounces_off_movers(level, path))  # a bounce may bend two steps in a row
    ghosts = [mover_at(level, part, step * DT) for step, part in met.items() if step - 1 not in met]
    return path, m.joined(m.faded(m.joined(*ghosts), _GHOST), dashes)


class MissionField:
    def __init__(self, mission: Mission, swarm: SwarmPanel) -> None:
        self._mission, self._swarm = mission, swarm
        self.landscape_leg: int | None = None
        """The one whose landscape the player has asked for."""
        self.caption = ""
        """For the landscape that is on show, if any."""
        self._clock, self._held = 0.0, False
        self._seen: Run | None = None
        """The last generation that the player saw."""
        self._arrival_seen = False
        self._way, self._pieces, self._trace = Memo(_way), Memo(pieces.standing), Memo(trace)
        self._coast, self._ghost = Latest(_coast), Memo(Ghost.of)
        self.tags, self.standings, self._pace = Tags(), Standings(), Memo(pace)
        self._tour, self._landscape, self._pad = Memo(Tour), Memo(landscape), Memo(landing_pad)
        self._along_coast, self._along_flight = Memo(waypoints), Memo(waypoints)
        self._flights: tuple[complex, ...] = ()
        """The lines that words keep off. They are held during a drag, or the words would jump about."""

    def update(self, seconds: float) -> None:
        mission, swarm = self._mission, self._swarm
        level = mission.plan.mission
        judging = mission.finding_out
        self.standings.update(seconds, list(judging.standings.values()) if judging else [])
        if watching := mission.watching:
            background = watching.background
            swarm.update(seconds, background.run, background.known, background.clock, False)
            self._seen, self._clock = background.run or self._seen, 0
        elif mission.opening and not judging:
            swarm.update(seconds, mission.opening, None, mission.opening_clock, False)
        elif mission.phase == "won" and mission.last:
            self._seen = run = mission.last.shown.run
            self._tick(seconds, run.champion.time + 1)
            swarm.update(seconds, run, run, self._clock, False)
        else:
            self._tick(0 if self._held else seconds, level.flight_time)
            swarm.update(seconds, None, None, self._clock, False)
        arrived = watching is not None and watching.best_time is not None
        if arrived and not self._arrival_seen:
            swarm.celebrate(level)
        self._arrival_seen = arrived

    def _tick(self, seconds: float, period: float) -> None:
        self._clock = (self._clock + seconds * STEPS_PER_SECOND) % (period * STEPS_PER_SECOND)

    def show(self, ui: Ui, rect: Rect, placing: Placing, pulse: float) -> Reading:
        """From the bottom up: lines, pieces, signs, rockets and words. So no line crosses a sign."""
        mission, swarm, stage = self._mission, self._swarm, self._swarm.stage
        plan = mission.plan
        reading = swarm.reading(ui, plan.mission)
        stage.camera.frame(rect, plan.mission.size)
        under = signs = m.NOTHING
        if ui.paint.on:
            under, signs = self._marks(placing, pulse), self._signs(ui, placing, reading)
        shaping = plan.draft is not None and isinstance(plan.piece, Beacon | NoGo)
        leg = self._leg_on_show(ui) if ui.paint.on and (shaping or self.landscape_leg is not None) else None
        heat = m.NOTHING if leg is None else self._landscape(plan.level, leg)
        stage.overlay = m.joined(heat, under, signs)
        with swarm.showing(ui, rect, plan.mission, status=reading.status):
            if ui.paint.on:
                stage.draw(ui, m.faded(signs, _SIGNS_OVER_ROCKETS))
                self.tags.show(ui, stage.camera)
        stage.overlay = None  # the editor may be handed this stage
        self.caption = "" if leg is None else self._explain(leg)
        return reading

    def _marks(self, placing: Placing, pulse: float) -> Marks:
        plan, planning = self._mission.plan, self._mission.phase == "planning"
        parts = [self._last_attempt(pulse)] if planning else []
        if planning and not plan.refusal:
            parts.append(self._coast_so_far())
        parts += [m.faded(each(plan.level), 1 if planning else 0.8) for each in (self._way, self._pieces)]
        parts += [self._seconds()[0], self.standings.flights(self._swarm.stage.camera.scale)]
        return m.joined(*parts, placing.marks(plan) if planning else m.NOTHING)

    def _signs(self, ui: Ui, placing: Placing, reading: Reading) -> Marks:
        """Lays out the words too."""
        mission, plan, stage = self._mission, self._mission.plan, self._swarm.stage
        notes, spots = self._seconds()[1], [handle_of(plan)]
        if mission.phase == "planning":
            notes = *placing.notes(plan), *self.tags.notes(plan.mission, plan.level), *notes
            if (last := mission.last) and not last.won:
                spots.append(mission.stuck[last.shown.run.seed].place)
        elif mission.phase == "won":
            notes = *self.tags.notes(plan.mission, None), *notes
        if plan.draft is None:
            self._flights = self._lines()
        clear = tuple(spot for spot in spots if spot is not None)
        scale, pad = stage.camera.scale, self._pad(plan.mission, stage.sign_unit)
        signs = m.joined(
            pad, self.tags.arrange(ui, scale, plan.mission, plan.level, notes, clear, self._flights)
        )
        if reading.status is None or mission.phase == "won":
            return signs
        places = self.tags.signage.doors
        return m.joined(signs, door_shares(plan.mission, reading.status.reached, stage.sign_unit, places))

    def _lines(self) -> tuple[complex, ...]:
        """Places along the dashed line, and along the last launch's best flight."""
        coasting, last = self._coast.result, self._mission.last
        places = self._along_coast(coasting[0]) if coasting and self._mission.phase == "planning" else ()
        if last:
            places += self._along_flight(self._ghost(last.shown.run.champion, last.shown.run.world).path)
        return places

    def _seconds(self) -> tuple[Marks, tuple[Note, ...]]:
        slow = self._mission.too_slow if self._mission.phase in ("planning", "won") else None
        return self._pace(slow.shown.run) if slow else (m.NOTHING, ())

    def _coast_so_far(self) -> Marks:
        """It takes longer than a frame, so it trails a piece that is dragged."""
        self._coast.ask(self._mission.plan.level)
        if self._coast.result is None:
            return m.NOTHING
        path, dashes = self._coast.result
        if not self._mission.plan.mission.has_moving_parts:
            return dashes
        step = int(self._clock)  # to show where the parts are when it gets to them
        return m.joined(dashes, m.discs(path[step : step + 1], theme.TEXT, grow=5))

    def clock(self, ui: Ui, row: Rect) -> None:
        """The time into a flight, which the player can hold and drag to see where the moving parts are."""
        icon, tip = ("play", "Run the flight clock") if self._held else ("pause", "Hold the flight clock")
        if button(ui, row.cut_left(HEIGHT, UNIT / 2), "Flight clock", icon=icon, look="bare", tip=tip):
            self._held = not self._held
        ui.paint.text(row.cut_left(11 * UNIT), "Flight clock", theme.MUTED, theme.SMALL)
        ui.paint.text(row.cut_right(6.5 * UNIT, UNIT), f"{self._clock * DT:.1f} s", bold=True)
        steps = round(self._mission.plan.mission.flight_time * STEPS_PER_SECOND)
        step, settled = slider(ui, row, "Time", int(self._clock), steps)
        if settled or ui.grabbed == "Time":
            self._clock, self._held = step, True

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

    def _explain(self, leg: int) -> str:
        stops = self._tour(self._mission.plan.level).stops
        text = f"On the way to {stops[leg]}, rockets that get to warmer places breed more."
        numbered = len(stops) > 1 and self.landscape_leg is not None
        return f"Leg {leg + 1} of {len(stops)}. {text}" if numbered else text

    def _last_attempt(self, pulse: float) -> Marks:
        """The launch that the briefing tells of; or, before any verdict, the one that was stopped."""
        last, stuck, run = self._mission.last, self._mission.stuck, self._seen
        if last is None:
            same = run and run.level.obstacles == self._mission.plan.mission.obstacles
            return self._trace(run if same else None)
        shown = last.shown.run
        paths = self._trace(shown)
        if shown.level.has_moving_parts:  # to show where the parts were when it met them
            ghost, size = self._ghost(shown.champion, shown.world), 5 / self._swarm.stage.camera.scale
            paths = m.joined(paths, ghost.rocket(self._clock, size, theme.CHAMPION))
        return paths if last.won else m.joined(paths, stuck_marks(stuck, shown.seed, pulse))
