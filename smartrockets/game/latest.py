"""Slow answers to a question that keeps changing."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from smartrockets.memo import Memo

Result = TypeVar("Result")


class Latest(Generic[Result]):
    """Calls a function on a thread of its own. Arguments that go stale while it is busy are skipped."""

    def __init__(self, function: Callable[..., Result]) -> None:
        self._function = function
        self.result: Result | None = None
        """The newest that there is, which may be for earlier arguments."""
        self._question: Memo[list[Any]] = Memo(lambda *arguments: list(arguments))
        self._asked: list[Any] | None = None
        self._job: Future[Result] | None = None
        self._thread = ThreadPoolExecutor(1, "latest")

    def ask(self, *arguments: Any) -> Result | None:
        """Call it in each frame. Returns the result for these very arguments, once there is one."""
        question = self._question(*arguments)
        if self._job and self._job.done():
            job, self._job = self._job, None
            self.result = job.result()
        if self._job is None and question is not self._asked:
            self._asked, self._job = question, self._thread.submit(self._function, *arguments)
        return None if self._job else self.result
