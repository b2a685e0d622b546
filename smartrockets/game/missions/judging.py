"""A launch's five seeds, flown in the background."""

import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

from smartrockets.level import Level
from smartrockets.training.launching import Launch, generations_of, launch
from smartrockets.training.run import Run


class Judging:
    def __init__(self, level: Level) -> None:
        """`level` is a mission with its pieces."""
        self.level = level
        self.openings: list[Run] = []
        """The first generation of each seed so far. They are random, so they give nothing away."""
        self._flown = 0
        self._cancelled = threading.Event()
        thread = ThreadPoolExecutor(1, "judging")
        self._job = thread.submit(launch, level, after_step=self._after_step)
        thread.shutdown(wait=False)

    def _after_step(self, run: Run) -> None:
        if self._cancelled.is_set():
            raise CancelledError
        self._flown = run.generation
        if run.generation == 1:
            self.openings.append(run.snapshot())

    @property
    def share_done(self) -> float:
        return self._flown / generations_of(self.level)

    @property
    def launch(self) -> Launch | None:
        """The result, once there is one. An error on the thread is raised here."""
        return self._job.result() if self._job.done() else None

    def cancel(self) -> None:
        self._cancelled.set()
