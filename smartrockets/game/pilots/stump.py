"""Stump the pilot: draw a level that a pilot fails and that can be flown, with as little wall as you can."""

from typing import Literal, NamedTuple

from smartrockets.controllers.pilot.hangar import KeptPilot, read_pilot
from smartrockets.controllers.pilot.pilot import Pilot
from smartrockets.game.latest import Latest
from smartrockets.game.level_tester import PATHFINDER, LevelTester
from smartrockets.game.pilots import stump_rules as rules
from smartrockets.game.pilots.flights import PilotFlight
from smartrockets.game.pilots.roster import Roster
from smartrockets.game.pilots.tries import PILOT_TIME, ROUNDS, Round
from smartrockets.level import Level
from smartrockets.level.checks import find_errors
from smartrockets.level.reader import parse_level
from smartrockets.level.writer import level_text
from smartrockets.picture.rockets import Ghost

_REMEMBERED = 3
"""So many earlier winning levels go back to school with the new one."""

State = Literal["unfair", "flying", "trying", "flown", "proving", "unproved", "stumped"]


class Attempt(NamedTuple):
    """One version of the level, and the pilot's flight on it exactly as it is drawn."""

    level: Level
    proof: Level
    wall: int
    gap: int
    fault: str
    """Why the level does not count, if it does not."""
    flight: PilotFlight | None


def attempt(pilot: Pilot, level: Level) -> Attempt:
    if errors := find_errors(level):
        return Attempt(level, level, 0, 0, str(errors[0]), None)
    flight, gap = PilotFlight.of(pilot, level, PILOT_TIME), rules.narrowest_gap(level)
    return Attempt(
        level, rules.proof_level(level), rules.wall_length(level), gap, _fault(pilot, level, gap), flight
    )


def _fault(pilot: Pilot, level: Level, gap: int) -> str:
    if rule := rules.broken_rule(level):
        return rule
    if rules.trespasses(level):
        return "Keep walls out of the dashed rings. A dot marks the spot."
    if rules.too_thin(level):
        return f"Make the marked walls {rules.THINNEST} px thick, so that the pilot can see them."
    if abs(complex(*level.start) - complex(*level.target.center)) < 2 * rules.CLEAR:
        return "Move the start and the target apart, until their rings do not overlap."
    if Round.of(pilot, level.but(obstacles=()), 0).arrived.mean() < 0.5:
        return "This pilot fails even with no walls."
    if gap < rules.GAP:
        return f"Leave a way to the target, with no gap under {rules.GAP} px."
    return ""


class Stump:
    def __init__(self, roster: Roster, kept: KeptPilot) -> None:
        self._roster = roster
        self._attempts, self._tester = Latest(attempt), LevelTester()
        self._next_round = Latest(Round.of)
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
        self.rounds: list[Round] = []
        """The pilot's tries at the level, as far as they have been flown."""
        self._judged: Attempt | None = None

    @property
    def attempt(self) -> Attempt | None:
        """The newest, which during a drag is a little behind."""
        return self._attempts.result

    @property
    def record(self) -> int | None:
        return self._roster.log(self.kept).least_wall

    @property
    def graduated(self) -> bool:
        return self._roster.log(self.kept).graduated

    @property
    def to_win(self) -> int:
        """How many tries the pilot must fail."""
        return rules.TO_BEAT_A_GRADUATE if self.graduated else rules.TO_WIN

    def record_level(self) -> Level:
        return parse_level(self._roster.log(self.kept).record_level, "the record's level")

    @property
    def failures(self) -> int:
        return sum(int((~each.arrived).sum()) for each in self.rounds)

    def update(self, level: Level, settled: bool) -> None:
        """`settled` is False during a drag, when the pilot flies but nothing is judged."""
        if self._at_school:
            self._at_school = False
            self.face(self.kept)
        now = self._attempts.ask(self.pilot, level)
        if now is not self._judged:
            self._judged, self.proof, self.new_record, self.rounds = now, None, False, []
            self.stop()
        if now is None:
            self.state = "flying"
        elif now.fault:
            self.state = "unfair"
        elif len(self.rounds) < ROUNDS:
            self.state = "trying"
            if settled and (flown := self._next_round.ask(self.pilot, now.level, len(self.rounds))):
                self.rounds.append(flown)
        elif self.failures < self.to_win:
            self.state = "flown"
        elif self.proof is None:
            self.state = "proving"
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
        if now is None or self.failures < self.to_win or not flight.arrived:
            return
        if flight.level.course() != now.proof.course():
            return
        self.stop()
        self.proof, self.state = flight, "stumped"
        if self.record is None or now.wall < self.record:
            self.new_record = True
            self._roster.note(self.kept, least_wall=now.wall, record_level=level_text(now.level))

    def send_to_school(self, level: Level) -> list[Level]:
        """The levels to learn, this one first. The first time `kept` becomes a copy, so none is spoilt."""
        if not (rematches := self._roster.log(self.kept).rematches):
            self.face(self._roster.copy(self.kept))
        self._roster.note(self.kept, rematches=rematches + 1, least_wall=None, record_level="")
        self._at_school = True
        self._winners = [level, *(each for each in self._winners[:_REMEMBERED] if each != level)]
        return self._winners

    def stop(self) -> None:
        self._tester.stop()
