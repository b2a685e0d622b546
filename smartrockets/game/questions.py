"""Questions such as "does elitism help here?", answered by an experiment in the background."""

import threading
import time
from contextlib import suppress
from typing import Any, NamedTuple

from smartrockets.errors import InputError
from smartrockets.level import Level
from smartrockets.settings import PATHFINDER_SWITCHES, Settings
from smartrockets.training.compare import plan
from smartrockets.training.comparison import Comparison

SEEDS = 20
_SECONDS_BETWEEN_NEWS = 0.3


class Question(NamedTuple):
    text: str
    setting: str
    values: tuple[Any, ...]


def questions(settings: Settings) -> list[Question]:
    """Those that make sense as the other settings stand."""
    options = Settings.options()
    asked = [
        Question("Does elitism help?", "elitism", (0, settings.elitism or Settings.elitism)),
        Question("Does mutation help?", "mutation", (0, settings.mutation or Settings.mutation)),
        Question("How much mutation?", "mutation", (0.02, 0.005, 0.1, 0.3)),
        Question("How many rockets?", "population", (200, 20, 1000)),
    ]
    for name in ("selection", "crossover", "mutation_kind", "optimiser", "fitness"):
        values = tuple(dict.fromkeys([getattr(settings, name), *options[name].choices]))
        if len(values) > 1:
            asked.append(Question(f"Which {options[name].label.lower()}?", name, values))
    for name in PATHFINDER_SWITCHES:
        verb = "Do" if name == "niches" else "Does"
        asked.append(Question(f"{verb} {options[name].label.lower()} help?", name, (False, True)))
    return [question for question in asked if not settings.idle(question.setting)]


def usual_flights(settings: Settings) -> int:
    """A budget that answers most questions within seconds."""
    return max(2_000 if settings.controller == "pilot" else 10_000, 10 * settings.population)


class Answer(NamedTuple):
    comparison: Comparison
    report: dict[str, Any]


class Inquiry:
    """One question's experiment. The window reads `answer`, which is replaced as runs come in."""

    def __init__(
        self, level: Level, settings: Settings, question: Question, seeds: int, flights: int
    ) -> None:
        self.question, self.seeds, self.flights = question, seeds, flights
        self._experiment = plan(level, {question.setting: question.values}, seeds, settings, flights=flights)
        self.answer: Answer | None = None
        self.error, self.runs_done, self.runs = "", 0, self._experiment.runs
        self._news_at, self._stopped = 0.0, False
        self._thread = threading.Thread(target=self._run, name="inquiry", daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stopped = True

    def _run(self) -> None:
        try:
            with suppress(KeyboardInterrupt):
                self._publish(self._experiment.run(progress=self._one_done))
        except InputError as error:
            self.error = str(error)

    def _one_done(self) -> None:
        if self._stopped:
            raise KeyboardInterrupt
        self.runs_done += 1
        if time.monotonic() >= self._news_at:
            self._publish(self._experiment.so_far())
            self._news_at = time.monotonic() + _SECONDS_BETWEEN_NEWS

    def _publish(self, comparison: Comparison) -> None:
        self.answer = Answer(comparison, comparison.report())
