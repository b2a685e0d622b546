"""Work on other threads, such as an export or a last save, that must be done before the game ends."""

from collections.abc import Callable
from concurrent import futures
from typing import Any

from smartrockets.game.notices import Notices


class Jobs:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._thread = futures.ThreadPoolExecutor(1, "jobs")
        self._jobs: list[futures.Future[Any]] = []

    def start(self, job: Callable[[], None]) -> None:
        self.track(self._thread.submit(job))

    def track(self, job: futures.Future[Any]) -> None:
        """Count in a job that runs on a thread of its own."""
        self._jobs.append(job)

    @property
    def done(self) -> bool:
        return all(job.done() for job in self._jobs)

    def poll(self) -> None:
        """Forget the jobs that are done. An unexpected error in one is raised here."""
        for job in [job for job in self._jobs if job.done()]:
            self._jobs.remove(job)
            with self._notices.reporting("warning"):
                job.result()

    def wait(self) -> None:
        futures.wait(self._jobs)
        self.poll()
