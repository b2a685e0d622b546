"""A launch's five seeds, flown in the background."""

import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import NamedTuple

from smartrockets.fitness.tour import Tour
from smartrockets.flight import World
from smartrockets.level import Level
from smartrockets.training.champions import Champion
from smartrockets.training.launching import Launch, generations_of, launch
from smartrockets.training.run import Run


class Standing(NamedTuple):
    """How far one seed has got."""

    seed: int
    champion: Champion
    world: World
    share: float
    """Of the way to the target."""


class Judging:
    def __init__(self, level: Level) -> None:
        """`level` is a mission with its pieces."""
        self.level = level
        self.openings: list[Run] = []
        """The first generation of each seed so far. They are random, so they give nothing away."""
        self.standings: dict[int, Standing] = {}
        self.generation = 0
        self._cancelled = threading.Event()
        thread = ThreadPoolExecutor(1, "judging")
        self._job = thread.submit(launch, level, after_step=self._after_step)
        thread.shutdown(wait=False)

    def _after_step(self, run: Run) -> None:
        if self._cancelled.is_set():
            raise CancelledError
        self.generation = run.generation
        left = 0 if run.champion.arrived else float(Tour(run.level).at_best(run.latest.flights)[0].min())
        standing = Standing(run.seed, run.champion, run.world, max(1 - left, 0))
        self.standings = self.standings | {run.seed: standing}  # a new one, since the window reads it
        if run.generation == 1:
            self.openings.append(run.snapshot())

    @property
    def share_done(self) -> float:
        return self.generation / generations_of(self.level)

    @property
    def launch(self) -> Launch | None:
        """The result, once there is one. An error on the thread is raised here."""
        return self._job.result() if self._job.done() else None

    def cancel(self) -> None:
        self._cancelled.set()
