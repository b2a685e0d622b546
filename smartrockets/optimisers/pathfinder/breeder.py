"""Shares each generation's children among the switches that are on."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from smartrockets.arrays import Array
from smartrockets.evolution import Brood, Evolution
from smartrockets.flight import Flights
from smartrockets.flight.flying import checked_genomes
from smartrockets.optimisers.pathfinder.niches import NICHE, Niches
from smartrockets.optimisers.pathfinder.refine import MOST_PARENTS, refined
from smartrockets.optimisers.pathfinder.regrow import before_the_end, firstborn, regrown
from smartrockets.settings import Settings
from smartrockets.training.fitness import Judge

_REFINED_ARRIVALS = 0.8
_REFINED_WHEN_LATE = 0.5
_SCOUTING = 12
"""Generations with arrivals over which refinement takes over from the niches."""
_BRANCH_AT_NICHE = 0.8
"""The chance that a child branches off at its niche, and not a gene or more before it."""
_PATIENCE, _LEAST_BRANCH = 10, 0.15
"""So many tries halve that chance, down to a floor: a place that leads nowhere may need another run-up."""


class Pathfinder:
    """What the switches remember between generations. A change of level or fitness starts a new one."""

    def __init__(self, evolution: Evolution) -> None:
        self._evolution = evolution
        self._niches = Niches.none(evolution.length)

    @staticmethod
    def wanted(settings: Settings) -> bool:
        return settings.regrow or settings.niches or settings.refine

    def observe(self, judge: Judge, flights: Flights) -> None:
        """Learn from a generation that has just been scored."""
        if judge.settings.niches:
            self._niches = self._niches.updated(judge, flights)

    def offspring(self, judge: Judge, flights: Flights | None, count: int) -> Brood:
        """So many children of the generation that flew `flights`, which is None before the first."""
        evolution, settings = self._evolution, judge.settings
        if flights is None:
            if settings.regrow:
                return firstborn(evolution.rng, count, evolution.length)
            return Brood.new(evolution.genes.random(evolution.rng, (count, evolution.length)))
        if not len(self._niches):  # they have just been switched on
            self.observe(judge, flights)
        arrivals = np.count_nonzero(flights.arrived)
        late = settings.niches and self._niches.out_of_time
        # Refining at once would settle on the first way found, before the niches could find a shorter one.
        settled = (
            np.count_nonzero(evolution.history.rows["solved"][-_SCOUTING:]) / _SCOUTING
            if settings.niches
            else 1
        )
        share = settings.refine * (_REFINED_ARRIVALS * settled**2 if arrivals else _REFINED_WHEN_LATE * late)
        explorers = self._explorers(judge, flights, count - round(count * share))
        if len(explorers.genomes) == count:
            return explorers
        ranked = evolution.scores.order[: min(arrivals or MOST_PARENTS, MOST_PARENTS)]
        return Brood.joined(
            [refined(evolution.rng, flights, ranked, count - len(explorers.genomes)), explorers]
        )

    def _explorers(self, judge: Judge, flights: Flights, count: int) -> Brood:
        evolution, settings, rng = self._evolution, judge.settings, self._evolution.rng
        if not settings.niches:
            parents = evolution.select(evolution.scores, count)
            if not settings.regrow:
                return Brood.bred(rng, evolution.genes, settings, flights.genes, parents)
            parent = parents[:, 0]
            return regrown(rng, flights.genes[parent], parent, before_the_end(rng, flights, parent))
        to_beat = int(flights.genes_used[flights.arrived].min()) if flights.arrived.any() else None
        tries = self._niches.records["tries"]
        drawn, self._niches = self._niches.draw(rng, judge, count, to_beat)
        records, pool = self._niches.records, self._niches.genomes
        if not settings.regrow:
            parents = np.column_stack([drawn, rng.permutation(drawn)])
            brood = Brood.bred(rng, evolution.genes, settings, pool, parents)
            return replace(brood, parents=records["place"][brood.parents])
        branch = np.maximum(_BRANCH_AT_NICHE / (1 + tries[drawn] / _PATIENCE), _LEAST_BRANCH)
        keep = np.maximum(records["gene"][drawn] + 1 - rng.geometric(branch), 0)
        return regrown(rng, pool[drawn], records["place"][drawn], keep)

    def state(self) -> dict[str, Array]:
        """All that must be saved for a run to resume exactly."""
        return {"niches": self._niches.records, "niche_genomes": self._niches.genomes}

    def restore(self, state: Mapping[str, Array]) -> None:
        """Take back a saved state. Raises ValueError or KeyError where it is not one."""
        length, records = self._evolution.length, state["niches"]
        genomes = checked_genomes(state["niche_genomes"], length)
        if (records.dtype, records.shape) != (NICHE, (len(genomes),)) or not np.all(
            (records["gene"] >= 0)
            & (records["gene"] < length)
            & np.isfinite(records["distance"])
            & (records["tries"] >= 0)
        ):
            raise ValueError("its niches do not fit the rest")
        self._niches = Niches(records, genomes)
