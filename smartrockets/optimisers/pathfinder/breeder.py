"""Shares each generation's children among the switches that are on."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from smartrockets.arrays import Array
from smartrockets.evolution import Brood
from smartrockets.evolution.operators import SELECTIONS
from smartrockets.flight import Flights
from smartrockets.optimisers.optimiser import Generation, Task
from smartrockets.optimisers.pathfinder.niches import Niches
from smartrockets.optimisers.pathfinder.refine import MOST_PARENTS, refined
from smartrockets.optimisers.pathfinder.regrow import before_the_end, firstborn, regrown
from smartrockets.settings import Settings

_REFINED_ARRIVALS = 0.8
_REFINED_WHEN_LATE = 0.5
_SCOUTING = 12
"""Generations with arrivals over which refinement takes over from the niches."""
_BRANCH_AT_NICHE = 0.8
"""The chance that a child branches off at its niche, and not a gene or more before it."""
_PATIENCE, _LEAST_BRANCH = 10, 0.15
"""So many tries halve that chance, down to a floor: a place that leads nowhere may need another run-up."""


class Pathfinder:
    """Breeds blind rockets by the switches, and keeps their niches between generations."""

    def __init__(self) -> None:
        self._niches: Niches | None = None

    @staticmethod
    def wanted(settings: Settings) -> bool:
        return settings.controller == "genes" and (settings.regrow or settings.niches or settings.refine)

    def observe(self, task: Task, flights: Flights) -> None:
        """Learn from a generation that has just been scored."""
        if task.settings.niches and self.wanted(task.settings):
            known = self._niches or Niches.none(task.controller.length)
            self._niches = known.updated(task.fitness, flights)

    def breed(self, task: Task, last: Generation | None) -> Brood:
        """The next generation: the elites, then refined children, then explorers."""
        settings, rng = task.settings, task.rng
        if last is None and settings.regrow:
            return firstborn(rng, settings.population, task.controller.length)
        if last is None:
            return Brood.new(task.controller.random(rng, settings.population))
        if not self._niches:  # they may just have been switched on
            self.observe(task, last.flights)
        elites = Brood.copies(last.brood.genomes, last.scores.order[: settings.elites])
        children = settings.population - elites.elites
        arrivals = int(last.flights.arrived.sum())
        to_refine = round(children * self._refined_share(task, arrivals > 0))
        explorers = self._explorers(task, last, children - to_refine)
        if not to_refine:
            return Brood.joined([elites, explorers])
        best = last.scores.order[: min(arrivals or MOST_PARENTS, MOST_PARENTS)]
        return Brood.joined([elites, refined(rng, last.flights, best, to_refine), explorers])

    def _refined_share(self, task: Task, arrived: bool) -> float:
        if not task.settings.refine:
            return 0
        if not (task.settings.niches and self._niches):
            return _REFINED_ARRIVALS if arrived else 0
        if not arrived:
            return _REFINED_WHEN_LATE if self._niches.out_of_time else 0
        # Refining at once would settle on the first way found, before the niches could find a shorter one.
        settled = np.count_nonzero(task.history.rows["solved"][-_SCOUTING:]) / _SCOUTING
        return _REFINED_ARRIVALS * settled**2

    def _explorers(self, task: Task, last: Generation, count: int) -> Brood:
        settings, rng, flights = task.settings, task.rng, last.flights
        if settings.niches and self._niches:
            return self._from_niches(task, self._niches, flights, count)
        parents = SELECTIONS[settings.selection](rng, last.scores, count, settings)
        if not settings.regrow:
            return Brood.bred(rng, task.controller.genes, settings, flights.genes, parents)
        parent = parents[:, 0]
        return regrown(rng, flights.genes[parent], parent, before_the_end(rng, flights, parent))

    def _from_niches(self, task: Task, niches: Niches, flights: Flights, count: int) -> Brood:
        rng, records = task.rng, niches.records
        to_beat = int(flights.genes_used[flights.arrived].min()) if flights.arrived.any() else None
        drawn, self._niches = niches.draw(rng, task.fitness, count, to_beat)
        if not task.settings.regrow:
            parents = np.column_stack([drawn, rng.permutation(drawn)])
            brood = Brood.bred(rng, task.controller.genes, task.settings, niches.genomes, parents)
            return replace(brood, parents=records["place"][brood.parents])
        branch = np.maximum(_BRANCH_AT_NICHE / (1 + records["tries"][drawn] / _PATIENCE), _LEAST_BRANCH)
        keep = np.maximum(records["gene"][drawn] + 1 - rng.geometric(branch), 0)
        return regrown(rng, niches.genomes[drawn], records["place"][drawn], keep)

    def state(self) -> dict[str, Array]:
        if not self._niches:
            return {}
        return {"niches": self._niches.records, "niche_genomes": self._niches.genomes}

    def restore(self, task: Task, state: Mapping[str, Array]) -> None:
        if state:
            self._niches = Niches.checked(state["niches"], task.controller.checked(state["niche_genomes"]))
