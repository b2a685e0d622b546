"""How each kind of problem is run in the background."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from smartrockets.demos.demo import Demo
from smartrockets.game.background_run import BackgroundRun
from smartrockets.game.breeding.verdict import decided
from smartrockets.game.tries import why_turbo_stops
from smartrockets.training.run import Run

AnyDemo = TypeVar("AnyDemo", bound=Demo[Any])


@dataclass
class Pair:
    """Two runs that keep in step."""

    runs: list[Run]

    @property
    def generation(self) -> int:
        return self.runs[0].generation

    def step(self) -> None:
        for run in self.runs:
            run.step()

    def snapshot(self) -> "Pair":
        return Pair([run.snapshot() for run in self.runs])

    def results(self) -> "Pair":
        return Pair([run.results() for run in self.runs])


def _longest_flight(run: Run) -> float:
    return float(run.latest.flights.steps.max())


def rockets_in_background(
    make: Callable[[], Run], after_step: Callable[[Run], None] = lambda run: None
) -> BackgroundRun[Run]:
    return BackgroundRun(
        make,
        _longest_flight,
        solved=lambda run: run.champion.arrived,
        enough=why_turbo_stops,
        after_step=after_step,
        results=Run.results,
    )


def pair_in_background(make: Callable[[], Pair], finished: Callable[[Pair], bool]) -> BackgroundRun[Pair]:
    return BackgroundRun(
        make,
        lambda pair: max(map(_longest_flight, pair.runs)),
        solved=lambda pair: decided(pair.runs),
        finished=finished,
        results=Pair.results,
    )


def demo_in_background(
    make: Callable[[], AnyDemo], steps: float, last: int | None = None
) -> BackgroundRun[AnyDemo]:
    """Each generation is shown for so many sixtieths of a second, up to the `last`."""
    return BackgroundRun(
        make,
        lambda run: steps,
        solved=lambda run: run.solved,
        finished=lambda run: run.finished or run.generation == last,
    )
