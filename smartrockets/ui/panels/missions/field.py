"""A mission's level with its pieces: the landscape while planning, and the swarm after a launch."""

import numpy as np

from smartrockets.fitness.tour import Tour
from smartrockets.flight import DT, STEPS_PER_SECOND
from smartrockets.game.latest import Latest
from smartrockets.game.missions.coasting import coast, is_thrown
from smartrockets.game.missions.guidance import order_of, shows_way
from smartrockets.game.missions.mission import Mission
from smartrockets.game.missions.plan import Plan
from smartrockets.level import Level
from smartrockets.level.pieces import Beacon, NoGo, Placed
from smartrockets.memo import Memo
from smartrockets.picture import fields, pieces, theme
from smartrockets.picture import marks as m
from smartrockets.picture.clearings import clearest
from smartrockets.picture.landscape import landscape
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.theme import UNIT, Color
from smartrockets.picture.timetable import timetable
from smartrockets.training.run import Run
from smartrockets.ui.context import Ui
from smartrockets.ui.draw.camera import Camera
from smartrockets.ui.draw.painter import CENTER
from smartrockets.ui.panels.gauges import Reading
from smartrockets.ui.panels.missions.last_launch import COAST, stuck_marks, trace
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.placement import clear_place, landmarks
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.buttons import HEIGHT, button
from smartrockets.ui.widgets.glass import glass
from smartrockets.ui.widgets.slider import slider

_DASH, _FADE = 11, 260
"""In px."""
_TAG_SCALE = 900
"""About how many points wide a level is drawn."""


def _way(level: Level) -> Marks:
    """With no beacon it is drawn all the same, where it is the mission's problem."""
    led = any(isinstance(piece, Beacon) for piece in level.pieces)
    return pieces.way(level) if led or shows_way(level) else m.NOTHING


def _coast(level: Level) -> Marks:
    """Dashes of one length, whatever the speed. They fade out where the rocket flies on."""
    if not is_thrown(level):
        return m.NOTHING
    path, flies_on = coast(level)
    flown = np.append(0, np.cumsum(np.abs(np.diff(path))))
    along = np.arange(0, flown[-1], _DASH)
    left = (flown[-1] - along[:-1]) / _FADE if flies_on else np.ones_like(along[:-1])
    return m.trail(np.interp(along, flown, path), m.tinted(COAST, np.minimum(left, 1)), 1.6)[::2]


def _tags(level: Level) -> list[tuple[complex, str, Color]]:
    """Words for the start and the moving parts, each beside its subject where it hides least."""
    unit, signs = max(level.size) / _TAG_SCALE, list(fields.signs(level).values())
    subjects = [(complex(*level.start), "Start", theme.ACCENT)]
    subjects += [(place, words, theme.MOVING_EDGE) for place, words in timetable(level)]
    tags = []
    for place, words, color in subjects:
        half = unit * complex(3.4 * len(words) + UNIT, 9)
        up, across = 1j * (half.imag + 16 * unit), half.real + 16 * unit
        around = [up, -up, across, -across] if words == "Start" else [across, -across, up, -up]
        places = place + np.array(around)
        places = np.clip(places.real, half.real, level.size[0] - half.real) + 1j * places.imag
        tags.append((clearest(level, places, half, signs), words, color))
    return tags


def _orders(plan: Plan) -> list[tuple[complex, str, Color]]:
    """Where each beacon comes among the checkpoints. The selected one says so on its button."""
    level, tags = plan.level, []
    taken = [complex(*goal.center) for goal in (*level.checkpoints, *level.keys, level.target)]
    for index, piece in enumerate(level.pieces if level.checkpoints else ()):
        if isinstance(piece, Beacon) and (index != plan.selected or plan.draft is not None):
            others = [each.place for each in level.pieces if isinstance(each, Placed) and each is not piece]
            unit = max(level.size) / _TAG_SCALE
            places = piece.place + np.array([-1j, 1j]) * (piece.radius + 14 * unit)
            places = places[np.abs(places.imag - level.size[1] / 2) < level.size[1] / 2 - 9 * unit]
            # Under it or over it, whichever is farther from the goals and the other pieces.
            room = np.abs(np.array(taken + others)[:, None] - places).min(axis=0)
            for place in places[np.argsort(room)[-1:]]:
                tags.append((complex(place), order_of(plan, index), pieces.COLORS["beacon"]))
    return tags


def _label(ui: Ui, camera: Camera, place: complex, text: str, color: Color) -> None:
    view, point = camera.level_rect, camera.to_screen(place)
    if point not in view:
        return
    half = ui.paint.width(text, theme.SMALL, bold=True) / 2 + UNIT
    x = min(max(point.real, view.x + half + 2), view.right - half - 2)
    box = Rect(x, point.imag, 0, 0).inset(-half, -9)
    ui.paint.box(box, theme.faded(theme.SPACE, 0.85), 9)
    ui.paint.text(box, text, color, theme.SMALL, CENTER, bold=True)


class MissionField:
    def __init__(self, mission: Mission, swarm: SwarmPanel) -> None:
        self._mission, self._swarm = mission, swarm
        self.landscape_leg: int | None = None
        """The one whose landscape the player has asked for."""
        self._clock, self._held = 0.0, False
        self._seen: Run | None = None
        """The last generation that the player saw."""
        self._arrival_seen = False
        self._way, self._pieces, self._trace = Memo(_way), Memo(pieces.standing), Memo(trace)
        self._coast, self._ghost = Latest(_coast), Memo(Ghost.of)
        self._tags, self._signs = Memo(_tags), Memo(fields.signs_beside_pieces)
        self._usual_signs = Memo(fields.signs)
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
            self._tick(0 if self._held else seconds, level.flight_time)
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
        # The winds' signs lie under the rockets, but over all that is drawn while the player plans.
        signs = self._signs(plan.level, self._usual_signs(plan.mission))
        swarm.stage.signs = m.NOTHING if planning else signs
        with swarm.showing(ui, rect, plan.mission, status=reading.status):
            if ui.paint.on and (shaping or self.landscape_leg is not None):
                self._draw_landscape(ui)
            if ui.paint.on:
                behind = self._last_attempt(pulse) if planning else m.NOTHING
                fall = self._coast_so_far() if planning and not plan.refusal else m.NOTHING
                way, placed = (
                    m.faded(each(plan.level), 1 if planning else 0.8) for each in (self._way, self._pieces)
                )
                swarm.stage.draw(ui, m.joined(behind, fall, way))
                for tag in self._tags(plan.mission) + _orders(plan) if planning else ():
                    _label(ui, swarm.stage.camera, *tag)
                swarm.stage.draw(ui, m.joined(placed, signs if planning else m.NOTHING, on_top))
        swarm.stage.signs = None  # the editor may be handed this stage
        return reading

    def _coast_so_far(self) -> Marks:
        """It takes longer than a frame, so it trails a piece that is dragged."""
        self._coast.ask(self._mission.plan.level)
        return m.NOTHING if self._coast.result is None else self._coast.result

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

    def _draw_landscape(self, ui: Ui) -> None:
        level, leg, stage = self._mission.plan.level, self._leg_on_show(ui), self._swarm.stage
        stage.draw(ui, self._landscape(level, leg))
        stops = self._tour(level).stops
        text = f"On the way to {stops[leg]}, rockets that get to warmer places breed more."
        if len(stops) > 1 and self.landscape_leg is not None:
            text = f"Leg {leg + 1} of {len(stops)}. {text}"
        width, camera = ui.paint.width(text, theme.SMALL) + 2 * UNIT, stage.camera
        room = camera.level_rect.inset(UNIT)
        labelled = [mark.inset(-3 * UNIT) for mark in landmarks(level, camera.rect)]
        label = clear_place(room, width, 3 * UNIT, labelled)
        glass(ui, label)
        ui.paint.text(label, text, size=theme.SMALL, align=CENTER)

    def _last_attempt(self, pulse: float) -> Marks:
        last, stuck, run = self._mission.last, self._mission.stuck, self._seen
        if run and run.level.obstacles != self._mission.plan.mission.obstacles:
            return m.NOTHING
        if last is None or (run and run.level != last.level):  # it was stopped before its verdict
            return self._trace(run)
        shown = last.shown.run
        paths = self._trace(shown)
        if shown.level.has_moving_parts:  # to show where the parts were when it met them
            ghost, size = self._ghost(shown.champion, shown.world), 5 / self._swarm.stage.camera.scale
            paths = m.joined(paths, ghost.rocket(self._clock, size, theme.CHAMPION))
        return paths if last.won else m.joined(paths, stuck_marks(stuck, shown.seed, pulse))
