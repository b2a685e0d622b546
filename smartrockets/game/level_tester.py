"""Looks at a level being edited, on a thread of its own: its warnings, and whether it can be won."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field

from smartrockets.level import Level, Problem
from smartrockets.level.checks import find_warnings
from smartrockets.picture.rockets import Ghost
from smartrockets.settings import Settings
from smartrockets.training.run import Run

GENERATIONS = 100
_POLISH = 25
"""Generations to go on for after the first arrival, to see how fast the level can be flown."""


@dataclass
class Findings:
    """Filled in as they come."""

    level: Level
    testing: bool
    warnings: list[Problem] = field(default_factory=list)
    verdict: str = ""
    solved: bool = False
    ghost: Ghost | None = None
    stale: threading.Event = field(default_factory=threading.Event)


class LevelTester:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "tester")
        self._job: Future[None] | None = None
        self.findings: Findings | None = None

    def examine(self, level: Level, testing: bool) -> None:
        """Start on a valid level, unless it is the one in hand."""
        if self._job and self._job.done():
            self._job.result()  # raises any error of the thread's
        if self.findings is None or self.findings.level is not level or self.findings.testing != testing:
            self.stop()
            self.findings = Findings(level, testing)
            self._job = self._thread.submit(_examine, self.findings)

    def stop(self) -> None:
        if self.findings:
            self.findings.stale.set()
            self.findings = None

    def wait(self) -> None:
        if self._job:
            self._job.result()


def _examine(findings: Findings) -> None:
    if findings.stale.is_set():
        return
    findings.warnings = find_warnings(findings.level)
    if findings.testing:
        _test(findings)


def _test(findings: Findings) -> None:
    run, last = Run(findings.level, Settings.preset("pathfinder"), seed=1), GENERATIONS
    while run.generation < last and not findings.stale.is_set():
        run.step()
        findings.ghost, findings.solved = Ghost.of(run.champion, run.world), run.champion.arrived
        if first := run.first_arrival:
            last = first.generation + _POLISH
            findings.verdict = (
                f"Pathfinder solved it in generation {first.generation}, after {first.flights:,} flights. "
                f"Its best time is {run.champion.time:.2f} s."
            )
        else:
            findings.verdict = f"Pathfinder has not solved it in {run.generation} generations."
