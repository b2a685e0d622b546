"""A launch's five seeds, flown on a thread of their own."""

import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

from smartrockets.level import Level
from smartrockets.training.launching import SEEDS, Launch, generations_of, launch
from smartrockets.training.run import Run


class Judging:
    def __init__(self, level: Level) -> None:
        """`level` is a mission with its pieces."""
        self.level = level
        self._generations = 0
        self._cancelled = threading.Event()
        thread = ThreadPoolExecutor(1, "judging")
        self._job = thread.submit(launch, level, after_step=self._count)
        thread.shutdown(wait=False)

    def _count(self, run: Run) -> None:
        if self._cancelled.is_set():
            raise CancelledError
        self._generations += 1

    @property
    def seeds_flown(self) -> float:
        return min(self._generations / generations_of(self.level), len(SEEDS))

    @property
    def launch(self) -> Launch | None:
        """The result, once there is one. An error on the thread is raised here."""
        return self._job.result() if self._job.done() else None

    def cancel(self) -> None:
        self._cancelled.set()
