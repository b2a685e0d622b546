"""The genetic algorithm: classic breeding or, with any of its switches on, Pathfinder's."""

from collections.abc import Mapping

from smartrockets.arrays import Array, Ints
from smartrockets.evolution import Brood
from smartrockets.evolution.brood import next_brood
from smartrockets.flight import Flights
from smartrockets.optimisers.optimiser import Generation, Optimiser, Task
from smartrockets.optimisers.pathfinder import Pathfinder


class Genetic(Optimiser):
    def __init__(self) -> None:
        self._pathfinder = Pathfinder()

    def ask(self, task: Task, last: Generation | None) -> Brood:
        if Pathfinder.wanted(task.settings):
            return self._pathfinder.breed(task, last)
        if last is None:
            return Brood.new(task.controller.random(task.rng, task.settings.population))
        return next_brood(task.rng, task.controller.genes, task.settings, last.brood.genomes, last.scores)

    def tell(self, task: Task, generation: Generation) -> None:
        self._pathfinder.observe(task, generation)

    def elders(self) -> Array:
        return self._pathfinder.niches.holders.lines if self._pathfinder.niches else super().elders()

    def head_start(self, flights: Flights, parents: Ints) -> None:
        if niches := self._pathfinder.niches:
            niches.holders.head_start(niches.records, flights, parents)

    def niches(self) -> Array:
        return self._pathfinder.niches.records if self._pathfinder.niches else super().niches()

    def forget(self, task: Task, culled: Flights) -> None:
        self._pathfinder.forget(task, culled)

    def state(self) -> dict[str, Array]:
        return self._pathfinder.state()

    def restore(self, task: Task, state: Mapping[str, Array]) -> None:
        self._pathfinder.restore(task, state)
