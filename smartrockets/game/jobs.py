"""Work on other threads, such as an export or a last save, that must be done before the game ends."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from smartrockets.game.notices import Notices


class Jobs:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._thread = ThreadPoolExecutor(1, "jobs")
        self._unfinished: list[Future[Any]] = []

    def start(self, job: Callable[[], None]) -> None:
        def attempt() -> None:
            with self._notices.reporting("warning"):
                job()

        self.track(self._thread.submit(attempt))

    def track(self, job: Future[Any]) -> None:
        """Count in a job that runs on a thread of its own."""
        self._unfinished = [other for other in self._unfinished if not other.done()]
        self._unfinished.append(job)

    @property
    def done(self) -> bool:
        return all(job.done() for job in self._unfinished)

    def wait(self) -> None:
        while self._unfinished:
            self._unfinished.pop().result()
