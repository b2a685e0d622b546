"""One run of any problem: computed on its own thread, and shown a generation at a time."""

import math
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, Protocol, Self, TypeVar

from smartrockets.errors import InputError


class Steppable(Protocol):
    @property
    def generation(self) -> int: ...

    def step(self) -> None: ...

    def snapshot(self) -> Self: ...


AnyRun = TypeVar("AnyRun", bound=Steppable)


class BackgroundRun(Generic[AnyRun]):
    """The run itself belongs to the thread. The window only ever reads snapshots of it."""

    def __init__(
        self,
        make: Callable[[], AnyRun],
        duration: Callable[[AnyRun], float],
        *,
        solved: Callable[[AnyRun], bool] = lambda run: False,
        finished: Callable[[AnyRun], bool] = lambda run: False,
        enough: Callable[[AnyRun, AnyRun], object] = lambda start, run: False,
        after_step: Callable[[AnyRun], None] = lambda run: None,
        results: Callable[[AnyRun], AnyRun] = lambda run: run,
    ) -> None:
        """`duration` is how many sixtieths of a second the latest generation takes to show.

        `enough` ends an advance that has no other end, given the run as that began and as it is.
        `results` strips a snapshot of its population, once only its history is of use.
        """
        self._duration, self._results, self._enough = duration, results, enough
        self._solved, self._finished, self._after_step = solved, finished, after_step
        self.run: AnyRun | None = None
        """The snapshot on show."""
        self._before: AnyRun | None = None
        """The generation before it: all that the player knows while this one is still being shown."""
        self.clock = self.duration = 0.0
        self.had_enough_since: AnyRun | None = None
        """Where an advance began that `enough` has ended, until the player has been told."""
        self._changes: deque[Callable[[AnyRun], None]] = deque(maxlen=1)
        self._newest: tuple[AnyRun | None, AnyRun | None] = None, None
        """What `run` and `_before` are to become. The thread replaces both at once."""
        self._halt = threading.Event()
        self._thread = ThreadPoolExecutor(1, "evolution")
        self._made = self._thread.submit(make)
        self._jobs: list[Future[Any]] = [self._thread.submit(self._begin)]

    @property
    def _live(self) -> AnyRun:
        return self._made.result()

    def _begin(self) -> None:
        resumed = self._live.generation > 0
        if not resumed:
            self._live.step()
        self._publish(revealed=resumed)

    def _publish(self, revealed: bool = False) -> None:
        """Offer the window a snapshot. With `revealed`, its results need not wait for it to be shown."""
        snapshot = self._live.snapshot()
        last, before = self._newest
        if revealed:
            before = snapshot
        elif last is not None and last.generation != snapshot.generation:
            before = self._results(last)
        self._newest = snapshot, before

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    @property
    def fully_shown(self) -> bool:
        """The generation on show has played to its end."""
        return self.run is not None and self.clock >= self.duration

    @property
    def finished(self) -> bool:
        return self.run is not None and self._finished(self.run)

    @property
    def known(self) -> AnyRun | None:
        """The run as far as it has been shown, so that charts spoil nothing."""
        return self.run if self.fully_shown else self._before

    def replay(self) -> None:
        """Show the present generation from its start, with its results already known."""
        self._before, self.clock = self.run, 0

    def poll(self) -> None:
        """Take up the newest snapshot. An error on the thread is raised here."""
        while self._jobs and self._jobs[0].done():
            self._jobs.pop(0).result()
        newest, before = self._newest
        if newest is not None and newest is not self.run:
            if self.run is None or newest.generation != self.run.generation:
                self.clock = 0
            self.run, self._before, self.duration = newest, before, self._duration(newest)

    def change_later(self, change: Callable[[AnyRun], None]) -> None:
        """Have a change made just before the next generation, in place of any that is waiting."""
        self._changes.append(change)

    def _make_waiting_change(self) -> None:
        if not self._changes:
            return
        change = self._changes.pop()
        try:
            change(self._live)
        except InputError:
            if not self._changes:  # it may work once the player has mended their plug-in
                self._changes.append(change)
            raise

    def change_now(self, change: Callable[[AnyRun], object]) -> None:
        """Have a change made at once, after any that is waiting, and show the run as it then is."""

        def job() -> None:
            self._make_waiting_change()
            change(self._live)
            if self._live.generation:  # or else its first generation has failed, and there is nothing to show
                # The generation is judged again, so what was known before is void.
                self._publish(revealed=True)

        self._jobs.append(self._thread.submit(job))

    def refresh(self) -> None:
        """Make the waiting change at once."""
        self.change_now(lambda run: None)

    def read(self, job: Callable[[AnyRun], object]) -> None:
        """Run a job on the thread that only reads the run, such as saving it."""
        self._jobs.append(self._thread.submit(lambda: job(self._live)))

    def advance(self, generations: float = 1, until_solved: bool = False) -> None:
        self._halt = halt = threading.Event()

        def evolve() -> None:
            run = self._live
            start, last = run.snapshot(), run.generation + generations
            while run.generation < last and not (halt.is_set() or self._finished(run)):
                if until_solved and run.generation and self._solved(run):
                    return
                self._make_waiting_change()
                run.step()
                self._publish()
                self._after_step(run)
                if math.isinf(last) and not until_solved and start.generation and self._enough(start, run):
                    self.had_enough_since = start
                    return

        self._jobs.append(self._thread.submit(evolve))

    def halt(self) -> None:
        """Stop advancing, after the present generation."""
        self._halt.set()

    def close(self, last_job: Callable[[AnyRun], object] = lambda run: None) -> Future[Any]:
        """Stop after the present generation. It does not wait; the future tells when all is done."""
        self.halt()
        self.refresh()
        self.read(last_job)
        self._thread.shutdown(wait=False)
        return self._jobs[-1]
