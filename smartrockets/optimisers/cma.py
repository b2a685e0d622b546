"""CMA-ES, by the `cmaes` package: it samples round a mean, and moves and shapes that cloud as it learns."""

from collections.abc import Mapping
from functools import partial

import numpy as np
from cmaes import CMA, SepCMA
from threadpoolctl import ThreadpoolController

from smartrockets.arrays import Array, Floats
from smartrockets.evolution import Brood
from smartrockets.optimisers.optimiser import Generation, Optimiser, Task

SIGMA = 0.5
_LARGEST_MATRIX = 128
"""With more numbers than this in a genome, only the diagonal of the covariance is learned."""
_MOST_TOLD = 200
"""Of a larger population, only the best and the worst are told: the package's memory grows with the count."""
_LEARNED = "_mean", "_sigma", "_C", "_p_sigma", "_pc", "_g", "_funhist_values"
"""The package can only pickle itself, so these attributes are saved instead."""

_one_thread = partial(ThreadpoolController().limit, limits=1)
"""The rounding of linear algebra depends on the number of threads, and a run must not."""


def _new_strategy(mean: Floats, population: int) -> CMA | SepCMA:
    full = len(mean) <= _LARGEST_MATRIX and population >= 4
    strategy = (CMA if full else SepCMA)(mean, SIGMA, population_size=min(population, _MOST_TOLD))
    strategy._funhist_values[:] = 0  # it is left uninitialised, which would make saved files differ
    return strategy


class Cma(Optimiser):
    def __init__(self) -> None:
        self._strategy: CMA | SepCMA | None = None
        self._asked: Floats | None = None

    def ask(self, task: Task, last: Generation | None) -> Brood:
        population, strategy = task.settings.population, self._strategy
        with _one_thread():
            if (
                not strategy
                or strategy.population_size != min(population, _MOST_TOLD)
                or strategy.should_stop()
            ):
                strategy = self._strategy = _new_strategy(self._start(task, last), population)
            strategy.reseed_rng(int(task.rng.integers(2**32)))
            self._asked = np.array([strategy.ask() for _ in range(population)])
        return Brood.new(task.controller.from_vectors(self._asked))

    def _start(self, task: Task, last: Generation | None) -> Floats:
        """The best of the last generation or, with none, the controller's own starting point."""
        if last is None:
            return task.controller.center()
        return task.controller.to_vectors(last.brood.genomes[last.scores.order[:1]])[0]

    def tell(self, task: Task, generation: Generation) -> None:
        vectors, self._asked = self._asked, None
        if vectors is None or self._strategy is None:  # it was not sampled here, so start again from its best
            self._strategy = None
            return
        order, rank = generation.scores.order, generation.scores.rank
        if len(order) > _MOST_TOLD:
            order = np.concatenate([order[: _MOST_TOLD // 2], order[-_MOST_TOLD // 2 :]])
        with _one_thread():
            self._strategy.tell([(vectors[index], -rank[index]) for index in order])

    def state(self) -> dict[str, Array]:
        if self._strategy is None:
            return {}
        learned = {name.lstrip("_"): np.atleast_1d(getattr(self._strategy, name)) for name in _LEARNED}
        return learned | {"population": np.array([self._strategy.population_size])}

    def restore(self, task: Task, state: Mapping[str, Array]) -> None:
        if not state:
            return
        self._strategy = _new_strategy(task.controller.center(), max(int(state["population"][0]), 2))
        for name in _LEARNED:
            blank, saved = getattr(self._strategy, name), state[name.lstrip("_")]
            if saved.shape != np.atleast_1d(blank).shape or not np.isfinite(saved).all():
                raise ValueError("its optimiser's state does not fit the rest")
            setattr(self._strategy, name, saved.astype(float) if np.ndim(blank) else type(blank)(saved[0]))
