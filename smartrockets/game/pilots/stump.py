"""Stump the pilot: draw a level that a pilot fails and that can be flown, with as little wall as you can.

The rules leave the shape of the walls as the only way to win.
"""

import math
from typing import Literal, NamedTuple

import shapely

from smartrockets.controllers.pilot.hangar import KeptPilot, read_pilot
from smartrockets.controllers.pilot.pilot import Pilot
from smartrockets.editor.document import Document
from smartrockets.fitness.scoring import route_in
from smartrockets.flight import World
from smartrockets.game.latest import Latest
from smartrockets.game.level_tester import PATHFINDER, LevelTester
from smartrockets.game.pilots.flights import PilotFlight
from smartrockets.game.pilots.roster import Roster
from smartrockets.level import Level, geometry
from smartrockets.level.checks import find_errors
from smartrockets.picture.rockets import Ghost

PILOT_TIME, PROOF_TIME = 60, 30
"""The pilot has twice the time, so that a way which is merely long wins nothing."""
GAP = 40
"""The proof is flown with a hull so many px wide, so that a mere slit wins nothing."""
MARGIN = 100
"""The start and the target keep so many px from the edges, so that the edges are no free wall."""
STARTS = 0, 9 + 9j, -9 - 9j, 9 - 9j, -9 + 9j
"""The pilot must fail from each, so that a fluke wins nothing. All lie within the proof's hull."""
_REMEMBERED = 3
"""So many earlier winning levels go back to school with the new one."""

State = Literal["unfair", "flying", "flown", "proving", "unproved", "stumped"]


def _well_inside(x: float, y: float) -> tuple[float, float]:
    """The nearest place that keeps the margin."""
    width, height = Document.blank().level.size
    return min(max(x, MARGIN), width - MARGIN), min(max(y, MARGIN), height - MARGIN)


def made_fair(level: Level) -> Level:
    """Its start, its target and its still walls, in the usual field and with the usual rocket.

    Doors go with their keys, since a door that stayed would be shut for good.
    """
    usual = Document.blank().level
    still = {"slide": None, "spin": 0, "swing": None}
    return level.model_copy(
        update={
            **{key: getattr(usual, key) for key in ("size", "rocket", "gravity", "edges", "tray", "pieces")},
            **dict.fromkeys(("fields", "checkpoints", "keys"), ()),
            "start": _well_inside(*level.start),
            "target": usual.target.model_copy(update={"center": _well_inside(*level.target.center)}),
            "obstacles": tuple(each.model_copy(update=still) for each in level.obstacles if not each.door),
        }
    )


def broken_rule(level: Level) -> str:
    usual = Document.blank().level
    rules = {
        "The field must be of the usual size.": level.size == usual.size,
        "The rocket must be the usual one.": level.rocket == usual.rocket,
        "The target may not be shrunk.": level.target.radius >= usual.target.radius,
        "There may be no landing speed.": level.target.max_speed is None,
        "There may be no gravity, wind or attractor.": not (any(level.gravity) or level.fields),
        "There may be no checkpoint or key.": not (level.checkpoints or level.keys),
        "The walls must stand still.": not any(obstacle.moves for obstacle in level.obstacles),
        "It may not be a mission.": not (level.is_mission or level.pieces),
        f"The start and the target must be {MARGIN} px from every edge.": all(
            end == _well_inside(*end) for end in (level.start, level.target.center)
        ),
    }
    return next((rule for rule, kept in rules.items() if not kept), "")


def wall_length(level: Level) -> int:
    """Half the way round all that a rocket cannot enter. A thin or a dotted wall counts as a solid one."""
    if not level.obstacles:
        return 0
    outlines = [obstacle.outline() for obstacle in level.obstacles]
    blocked = shapely.union_all(geometry.grown(outlines, level.rocket.radius))
    return round(blocked.intersection(shapely.box(0, 0, *level.size)).length / 2)


def tries(level: Level) -> list[Level]:
    """The level as the pilot flies it, from each start."""
    starts = [complex(*level.start) + shift for shift in STARTS]
    return [level.but(start=(start.real, start.imag), flight_time=PILOT_TIME) for start in starts]


def proof_level(level: Level) -> Level:
    """The level as the player or Pathfinder must fly it."""
    rocket = level.rocket.model_copy(update={"radius": GAP / 2})
    return level.but(rocket=rocket, flight_time=PROOF_TIME, par={})


class Attempt(NamedTuple):
    """How a pilot did on one version of the level."""

    level: Level
    proof: Level
    wall: int
    fault: str
    """Why the level does not count, if it does not."""
    flights: list[PilotFlight]
    """Up to the first that arrives."""

    @property
    def failed(self) -> bool:
        return not self.fault and len(self.flights) == len(STARTS) and not self.flights[-1].ghost.arrived


def attempt(pilot: Pilot, level: Level) -> Attempt:
    if errors := find_errors(level):
        return Attempt(level, level, 0, str(errors[0]), [])
    if rule := broken_rule(level):
        return Attempt(level, level, 0, rule, [PilotFlight.of(pilot, level, PILOT_TIME)])
    proof, wall = proof_level(level), wall_length(level)
    if find_errors(proof):
        return Attempt(level, proof, wall, "Leave more room around the start and the target.", [])
    flights = []
    for each in tries(level):
        flights.append(PilotFlight.of(pilot, each))
        if flights[-1].ghost.arrived:
            return Attempt(level, proof, wall, "", flights)
    return Attempt(level, proof, wall, _hollow_win(pilot, level), flights)


def _hollow_win(pilot: Pilot, level: Level) -> str:
    """Why it means nothing that the pilot failed, if that is so."""
    if not any(pilot.fly(each).arrived[0] for each in tries(level.but(obstacles=()))):
        return "This pilot fails even with no walls."
    if math.isinf(route_in(World.of(proof_level(level))).length):
        return f"No way to the target is {GAP} px wide."
    return ""


class Stump:
    def __init__(self, roster: Roster, kept: KeptPilot) -> None:
        self._roster = roster
        self._attempts, self._tester = Latest(attempt), LevelTester()
        self._tester.trial = PATHFINDER
        self._winners: list[Level] = []
        self._at_school = False
        self.face(kept)

    def face(self, kept: KeptPilot) -> None:
        """Play against a pilot, as its file is now."""
        self.kept, self.pilot = kept, read_pilot(kept.path)
        self.state: State = "flying"
        self.new_record = False
        self.proof: Ghost | None = None
        """A flight that shows that the level can be won."""
        self._judged: Attempt | None = None

    @property
    def attempt(self) -> Attempt | None:
        """The newest, which during a drag is a little behind."""
        return self._attempts.result

    @property
    def record(self) -> int | None:
        return self._roster.log(self.kept).least_wall

    def update(self, level: Level, settled: bool) -> None:
        """`settled` is False during a drag, when the pilot flies but nothing is judged."""
        if self._at_school:
            self._at_school = False
            self.face(self.kept)
        now = self._attempts.ask(self.pilot, level)
        if now is not self._judged:
            self._judged, self.proof, self.new_record = now, None, False
            self.stop()
        if now is None:
            self.state = "flying"
        elif now.fault:
            self.state = "unfair"
        elif not now.failed:
            self.state = "flown"
        elif self.proof is None:
            self.state = "proving"
            if settled:
                self._prove(now)

    def _prove(self, now: Attempt) -> None:
        self._tester.examine(now.proof)
        findings = self._tester.findings
        if findings and findings.wins and findings.ghost:
            self.offer_proof(findings.ghost)
        elif findings and findings.done:
            self.state = "unproved"

    def offer_proof(self, flight: Ghost) -> None:
        """A flight of the attempt's `proof` level. If it arrived, the pilot is stumped."""
        now = self._judged
        if now is None or not now.failed or not flight.arrived or flight.level.course() != now.proof.course():
            return
        self.stop()
        self.proof, self.state = flight, "stumped"
        if self.record is None or now.wall < self.record:
            self.new_record = True
            self._roster.note(self.kept, least_wall=now.wall)

    def send_to_school(self, level: Level) -> list[Level]:
        """The levels that `kept` is to learn. The first time it becomes a copy, so no pilot is spoilt."""
        if not (rematches := self._roster.log(self.kept).rematches):
            self.face(self._roster.copy(self.kept))
        self._roster.note(self.kept, rematches=rematches + 1, least_wall=None)
        self._at_school, levels = True, tries(level)
        earlier, self._winners = self._winners, [levels[0], *self._winners][:_REMEMBERED]
        return levels + earlier

    def stop(self) -> None:
        self._tester.stop()
