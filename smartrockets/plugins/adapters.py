"""From the plain signatures that users write to, to those of the registries."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Array, Floats, Ints
from smartrockets.evolution import Brood, Genes, Scores
from smartrockets.evolution.operators import Blend, Mutation, Selection, SelectionSettings
from smartrockets.fitness import Fitness
from smartrockets.flight import Flights
from smartrockets.flight.flights import RESULTS
from smartrockets.optimisers.optimiser import Generation, Optimiser, Task
from smartrockets.plugins.guard import Guarded

_ARRIVAL = 1e100
"""For the title of champion, any arrival stands above any fitness."""


def _plain_fitness(scores: Scores) -> Floats:
    """One number for each genome. All arrivals have fitness 1, so here the faster get more."""
    if scores.cost is None or scores.rank is scores.fitness:
        return scores.fitness.copy()
    return np.where(np.isnan(scores.cost), scores.fitness, 1 + np.maximum(scores.rank, 0))


def _legal(kind: Genes, genes: Array) -> Array:
    return kind.legal(genes) if hasattr(kind, "legal") else genes


def selection(function: Guarded) -> Selection:
    def select(rng: Generator, scores: Scores, count: int, settings: SelectionSettings) -> Ints:
        if not count:
            return np.empty((0, 2), np.intp)
        rockets = len(scores.rank)
        parents = function.array((2 * count,), _plain_fitness(scores), 2 * count, rng)
        if parents.dtype.kind not in "iu" or parents.min() < 0 or parents.max() >= rockets:
            raise function.complaint(f"must return whole numbers from 0 to {rockets - 1}")
        return parents.astype(np.intp).reshape(count, 2)

    return select


def crossover(function: Guarded) -> Blend:
    def cross(rng: Generator, kind: Genes, first: Array, second: Array) -> Array:
        return _legal(kind, function.array(first.shape, first.copy(), second.copy(), rng))

    return Blend(cross)


def mutation(function: Guarded) -> Mutation:
    def mutate(rng: Generator, kind: Genes, genes: Array) -> Array:
        return _legal(kind, function.array(genes.shape, genes, rng)) if len(genes) else genes

    return mutate


def _safe_copy(flights: Flights) -> Flights:
    """Flights that a plug-in cannot damage. The large arrays are shared, but read-only."""
    arrays = {name: getattr(flights, name).copy() for name in RESULTS}
    for name in ("genes", "states"):
        arrays[name] = getattr(flights, name).view()
        arrays[name].flags.writeable = False
    return replace(flights, **arrays)


def scores_of(values: Array, flights: Flights) -> Scores:
    """Breeding follows the values alone."""
    arrived = flights.arrived
    standing = np.where(arrived, _ARRIVAL * (1 + 1 / flights.exact_steps.clip(1e-3)), values)
    return replace(Scores.of(values), cost=np.where(arrived, flights.time, np.nan), standing=standing)


def fitness(function: Guarded) -> Callable[[Fitness, Flights], Scores]:
    def score(measures: Fitness, flights: Flights) -> Scores:
        values = function.array((len(flights),), measures.world.level, _safe_copy(flights))
        return scores_of(values.clip(-_ARRIVAL / 2, _ARRIVAL / 2), flights)

    return score


class VectorOptimiser(Optimiser):
    """Runs a user's class, which knows only rows of real numbers and their fitness."""

    def __init__(self, title: str, current_class: Callable[[], type]) -> None:
        self._title, self._current_class = title, current_class
        self._rng = np.random.default_rng()
        self._instance: Any = None
        self._shape, self._asked = (0, 0), False

    def _call(self, task: Task, call: Callable[[], Any]) -> Any:
        """The user's class keeps a generator of its own, which takes its turns with the run's state."""
        self._rng.bit_generator.state = task.rng.bit_generator.state
        result = call()
        task.rng.bit_generator.state = self._rng.bit_generator.state
        return result

    def _method(self, name: str) -> Guarded:
        return Guarded(getattr(self._instance, name), f"{name}() of {self._title}")

    def _build(self, task: Task, population: int) -> None:
        size = len(task.controller.center())
        make = Guarded(self._current_class(), self._title)
        self._instance = self._call(task, lambda: make(size, population, self._rng))
        self._shape = population, size

    def ask(self, task: Task, last: Generation | None) -> Brood:
        if type(self._instance) is not self._current_class() or self._shape[0] != task.settings.population:
            self._build(task, task.settings.population)
        vectors = self._call(task, lambda: self._method("ask").array(self._shape))
        self._asked = True
        return Brood.new(task.controller.from_vectors(vectors.astype(float).clip(-1e100, 1e100)))

    def tell(self, task: Task, generation: Generation) -> None:
        if self._asked:  # or else these genomes are not the ones that it made
            self._asked = False
            self._call(task, lambda: self._method("tell")(_plain_fitness(generation.scores)))

    def state(self) -> dict[str, Array]:
        """Those of the instance's attributes that are numbers, or arrays or lists of them."""
        if self._instance is None:
            return {}
        state = {"population": np.array([self._shape[0]])}
        for name, value in getattr(self._instance, "__dict__", {}).items():
            kind = (
                "array" if isinstance(value, np.ndarray) else "list" if isinstance(value, list) else "number"
            )
            if isinstance(value, np.ndarray | np.generic | list | int | float):
                try:
                    array = np.array([value])
                except ValueError:
                    continue
                if array.dtype.kind in "fiubc":
                    state[f"{kind}/{name}"] = array
        return state

    def restore(self, task: Task, state: Mapping[str, Array]) -> None:
        if not state:
            return
        self._build(task._replace(rng=copy.deepcopy(task.rng)), task.settings.population)
        if self._shape[0] != state["population"][0]:  # it would have been built anew for the next generation
            self._instance = None
            return
        for key, array in state.items():
            kind, _, name = key.partition("/")
            if name and not name.startswith("__"):
                vars(self._instance)[name] = _attribute(kind, array[0])


def _attribute(kind: str, saved: Any) -> Any:
    if kind == "array":
        return np.array(saved)
    return list(saved.copy()) if kind == "list" else saved.item()
