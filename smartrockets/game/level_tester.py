"""Looks at a level being edited, on a thread of its own: its warnings, and whether it can be won."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import NamedTuple

from smartrockets.game.pars import Win, fair_pars
from smartrockets.level import Level, Problem
from smartrockets.level.checks import find_warnings
from smartrockets.level.model import Par
from smartrockets.picture.rockets import Ghost
from smartrockets.settings import Settings
from smartrockets.training.run import Run

PATHFINDER, OWN_SETTINGS = "Pathfinder", "The level's settings"
GENERATIONS = 100
SEEDS = (1, 2, 3)
_POLISH = 25
"""Generations to go on for after the first arrival, to see how fast the level can be flown."""
_HELD_SECONDS = 0.05
_LAST_SECONDS = 0.5


class Trial(NamedTuple):
    """A test of a level: one run for each seed."""

    name: str
    settings: Settings
    seeds: tuple[int, ...]

    @classmethod
    def of(cls, name: str, level: Level) -> "Trial":
        if name == PATHFINDER:
            return cls(name, Settings.preset("pathfinder"), SEEDS)
        seeds = SEEDS if level.opening_seed is None else (level.opening_seed,)
        return cls(name, level.opening_settings, seeds)


class Attempt(NamedTuple):
    """How one seed's run stands."""

    seed: int
    generations: int
    win: Win | None
    flew_to_the_end: bool
    """Its best rocket was still under way when the time was nearly up."""


@dataclass
class Findings:
    """Filled in as they come."""

    level: Level
    trial: Trial | None
    warnings: list[Problem] = field(default_factory=list)
    attempts: tuple[Attempt, ...] = ()
    ghost: Ghost | None = None
    """The best flight of the first seed that arrived or, until then, of the latest."""
    done: bool = False
    stale: threading.Event = field(default_factory=threading.Event)

    @property
    def wins(self) -> list[Win]:
        return [attempt.win for attempt in self.attempts if attempt.win]

    @property
    def as_played(self) -> bool:
        """Whether the trial has the settings and the seeds that the level opens with."""
        own = Trial.of(OWN_SETTINGS, self.level)
        return self.trial is not None and self.trial._replace(name=OWN_SETTINGS) == own

    @property
    def pars(self) -> Par | None:
        """Only from runs such as a player will have, and only if they all arrived."""
        all_won = self.done and len(self.wins) == len(self.attempts) > 0
        return fair_pars(self.wins) if all_won and self.as_played else None

    @property
    def short_of_time(self) -> bool:
        finished = [attempt for attempt in self.attempts if attempt.generations == GENERATIONS]
        return not self.wins and any(attempt.flew_to_the_end for attempt in finished)

    @property
    def verdict(self) -> str:
        if not (self.trial and self.attempts):
            return "Testing…"
        if not (wins := self.wins):
            generations = max(attempt.generations for attempt in self.attempts)
            reason = " The best rocket ran out of time." if self.short_of_time else ""
            return f"Not solved in {generations} generations.{reason}"
        if self.level.is_mission and self.as_played:
            return "It is won with no pieces at all. Make it harder."
        if self.level.is_mission:
            return "It can be flown, but players have no Pathfinder. Press Play to win it with the tray."
        return (
            f"{self.trial.name} solved it in generation {wins[0].generation}, after {wins[0].flights:,} "
            f"flights. The best time is {min(win.time for win in wins):.2f} s."
        )


class LevelTester:
    def __init__(self) -> None:
        self.trial: str | None = None
        """PATHFINDER or OWN_SETTINGS while testing is on."""
        self.held = False
        """Set during a drag, which needs the processor more."""
        self.findings: Findings | None = None
        self._thread = ThreadPoolExecutor(1, "tester")
        self._job: Future[None] | None = None

    def examine(self, level: Level) -> None:
        """Start on a valid level, unless it flies just like the one in hand."""
        if self._job and self._job.done():
            self._job.result()  # raises any error of the thread's
        trial, old = Trial.of(self.trial, level) if self.trial else None, self.findings
        if old and old.trial == trial and (old.level is level or _flies_alike(old.level, level)):
            old.level = level
            return
        self.stop()
        self.findings = Findings(level, trial)
        self._job = self._thread.submit(self._examine, self.findings)

    def stop(self) -> None:
        if self.findings:
            self.findings.stale.set()
            self.findings = None

    def wait(self) -> None:
        if self._job:
            self._job.result()

    def _may_go_on(self, findings: Findings) -> bool:
        while self.held and not findings.stale.is_set():
            findings.stale.wait(_HELD_SECONDS)
        return not findings.stale.is_set()

    def _examine(self, findings: Findings) -> None:
        if self._may_go_on(findings):
            findings.warnings = find_warnings(findings.level)
        if trial := findings.trial:
            for seed in trial.seeds:
                if self._may_go_on(findings):
                    self._attempt(findings, Run(findings.level, trial.settings, seed))
        findings.done = True

    def _attempt(self, findings: Findings, run: Run) -> None:
        earlier, solved_earlier, last = findings.attempts, bool(findings.wins), GENERATIONS
        while run.generation < last and self._may_go_on(findings):
            run.step()
            champion, win = run.champion, None
            if not solved_earlier and champion.generation == run.generation:
                findings.ghost = Ghost.of(champion, run.world)
            if first := run.first_arrival:
                last = first.generation + _POLISH
                win = Win(first.generation, first.flights, champion.time, champion.fuel_used)
            flew_to_the_end = champion.time >= run.flight_time - _LAST_SECONDS
            findings.attempts = (*earlier, Attempt(run.seed, run.generation, win, flew_to_the_end))


def _flies_alike(level: Level, other: Level) -> bool:
    """Besides the course, warnings use the names of obstacles, and fitness uses a par in fuel."""
    same_extras = level.obstacles == other.obstacles and level.par.fuel == other.par.fuel
    return same_extras and level.course() == other.course()
