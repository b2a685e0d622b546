"""Slow answers to a question that keeps changing."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from smartrockets.memo import same_arguments

Result = TypeVar("Result")


class Latest(Generic[Result]):
    """Calls a function on a thread of its own. Arguments that go stale while it is busy are skipped."""

    def __init__(self, function: Callable[..., Result]) -> None:
        self._function = function
        self.result: Result | None = None
        """The newest that there is, which may be for earlier arguments."""
        self._asked: tuple[Any, ...] | None = None
        self._job: Future[Result] | None = None
        self._thread = ThreadPoolExecutor(1, "latest")

    def ask(self, *arguments: Any) -> Result | None:
        """Call it in each frame. Returns the result for these very arguments, once there is one."""
        if self._job and self._job.done():
            job, self._job = self._job, None
            self.result = job.result()
        if self._job is None and (self._asked is None or not same_arguments(arguments, self._asked)):
            self._asked, self._job = arguments, self._thread.submit(self._function, *arguments)
        return None if self._job else self.result
