"""Shares each generation's children among the switches that are on."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from smartrockets.arrays import Array, Floats, Ints
from smartrockets.evolution import Brood, Origin
from smartrockets.evolution.operators import SELECTIONS
from smartrockets.flight import Flights
from smartrockets.optimisers.optimiser import Generation, Task
from smartrockets.optimisers.pathfinder.dash import suits_dashes
from smartrockets.optimisers.pathfinder.dynamics import Dynamics
from smartrockets.optimisers.pathfinder.economy import fuel_budget, smoothed
from smartrockets.optimisers.pathfinder.explore import explorers, pioneers
from smartrockets.optimisers.pathfinder.gentle import softened
from smartrockets.optimisers.pathfinder.niches import Niches
from smartrockets.optimisers.pathfinder.outlooks import briskness
from smartrockets.optimisers.pathfinder.refine import MOST_PARENTS, favoured, refined
from smartrockets.optimisers.pathfinder.regrow import before_the_end, before_the_peak, regrown
from smartrockets.optimisers.pathfinder.retime import shortened
from smartrockets.settings import USUAL_MUTATION, Settings

_REFINED_ARRIVALS = 0.8
_REFINED_WHEN_LATE = 0.5
_REFINED_OVER_PAR = 0.3
_SMOOTHED = 0.3
"""Where fuel matters, the share of children that refinement gives to saving it."""
_SHORTENED = 0.45
"""With niches on, the share of the refined children of arrivals that take a shortcut."""
_SCOUTING = 12
"""Generations with arrivals over which refinement takes over from the niches."""


def _varied_share(settings: Settings) -> float:
    """Regrowing and refining are mutations, so below the usual rate fewer children get them."""
    return min(settings.mutation / USUAL_MUTATION, 1)


def _mutated_further(task: Task, brood: Brood) -> Brood:
    """What the rate has beyond the usual one changes single genes, as it does without Pathfinder."""
    if (rate := task.settings.mutation - USUAL_MUTATION) > 0:
        brood.mutate(task.rng, task.controller.genes, task.settings.mutation_kind, rate)
    return brood


def _first_arrival(task: Task) -> bool:
    solved = task.history.rows["solved"]
    return bool(solved[-1:].any() and not solved[:-1].any())


def _budget(task: Task) -> float:
    level = task.fitness.world.level
    return fuel_budget(level, level.par.fuel is not None and bool(task.history.rows["solved"].any()))


def _to_beat(task: Task, flights: Flights) -> int | None:
    """The genes that the fastest arrival took. One that is over the par in fuel does not count."""
    counts = flights.arrived
    if (par := task.fitness.world.level.par.fuel) is not None:
        counts &= flights.fuel_used <= par
    return int(flights.genes_used[counts].min()) if counts.any() else None


def _refined(task: Task, last: Generation, count: int) -> list[Brood]:
    """Small changes to the best flights and, with niches on, shortcuts through the best arrivals."""
    rng, flights, broods = task.rng, last.flights, []
    arrivals = int(flights.arrived.sum())
    best = last.scores.order[: min(arrivals or MOST_PARENTS, MOST_PARENTS)]
    shortening = task.settings.niches and arrivals and _budget(task) == math.inf
    to_shorten = round(count * _SHORTENED) if shortening else 0
    if to_shorten:
        parent, dynamics = favoured(rng, best, to_shorten), Dynamics.of(flights.level)
        end = np.maximum(flights.genes_used[parent] - 1, 0)
        states = flights.states[: end.max() + 1].take(parent, axis=1).swapaxes(0, 1)
        genomes, origins, delay = shortened(rng, dynamics, flights.genes[parent], states, end)
        sooner = np.flatnonzero(delay)  # the others would only be copies
        broods.append(Brood(genomes[sooner], np.column_stack([parent, parent])[sooner], origins[sooner]))
        count -= len(sooner)
    if count:
        broods.append(refined(rng, flights, best, count))
    return broods


class Pathfinder:
    """Breeds blind rockets by the switches, and keeps their niches between generations."""

    def __init__(self) -> None:
        self.niches: Niches | None = None
        self._bred: tuple[Floats, Ints] | None = None
        """The genomes last bred, and for each the gene from which the niches should look at its flight."""

    @staticmethod
    def wanted(settings: Settings) -> bool:
        refining = settings.refine and settings.mutation > 0
        return settings.controller == "genes" and (settings.regrow or settings.niches or refining)

    def observe(self, task: Task, generation: Generation) -> None:
        """Learn from a generation that has just been scored."""
        bred, self._bred = self._bred, None
        if task.settings.niches and self.wanted(task.settings):
            known = self.niches
            since: Ints = np.zeros(len(generation.flights), np.int64)
            if task.fitness.world.level.par.fuel is not None and _first_arrival(task):
                known = None  # they were priced without the par
            if known and bred and bred[0] is generation.brood.genomes:
                since = bred[1]
                if (best := generation.scores.order[0]) >= generation.brood.elites:
                    since[best] = 0
            to_beat = _to_beat(task, generation.flights)
            self.niches = (known or Niches.none()).updated(
                task.fitness, generation, _budget(task), since, to_beat
            )
        elif self.niches:
            self.niches = self.niches.aged()

    def forget(self, task: Task, culled: Flights) -> None:
        """Give up the niches that some flights passed through."""
        if self.niches:
            self.niches = self.niches.without(task.fitness, culled, _budget(task))

    def breed(self, task: Task, last: Generation | None) -> Brood:
        """The next generation: the elites, then refined children, then explorers."""
        settings, rng, budget = task.settings, task.rng, _budget(task)
        if last is None and settings.regrow:
            return pioneers(task, budget)
        if last is None:
            return Brood.new(task.controller.random(rng, settings.population))
        if not self.niches:  # they may just have been switched on
            self.observe(task, last)
        elites = Brood.copies(last.brood.genomes, last.scores.order[: settings.elites])
        children = settings.population - elites.elites
        saving = settings.refine and budget < math.inf
        to_smooth = round(children * _SMOOTHED * _varied_share(settings)) if saving else 0
        children -= to_smooth
        to_refine = round(children * self._refined_share(task, last.flights) * _varied_share(settings))
        broods = self._explorers(task, last, children - to_refine)
        broods[:0] = [_mutated_further(task, each) for each in _refined(task, last, to_refine)]
        if to_smooth:
            broods.insert(0, _mutated_further(task, self._smoothed(task, last, to_smooth)))
        brood = Brood.joined([elites, *broods])
        if settings.niches:
            # They have seen the genes that a child keeps, and a refined arrival shows them little more.
            since = np.maximum((brood.origins != Origin.FIRST_PARENT).argmax(axis=1) - 1, 0)
            skipped = elites.elites + to_smooth + to_refine if _to_beat(task, last.flights) else elites.elites
            since[:skipped] = task.controller.length
            self._bred = brood.genomes, since
        return brood

    def _smoothed(self, task: Task, last: Generation, count: int) -> Brood:
        """Of the best flights or, until one arrives within the budget, of the ways to the best niches."""
        rng, flights, damping = task.rng, last.flights, task.fitness.world.level.rocket.damping
        if task.settings.niches and self.niches and _to_beat(task, flights) is None:
            drawn, _ = self.niches.draw(rng, task.fitness, count, None)  # these are not tries to get farther
            used = self.niches.records["gene"][drawn]
            return smoothed(rng, self.niches.flown(drawn)[0], self.niches.as_parents(drawn), used, damping)
        parent = favoured(rng, last.scores.order, count)
        return smoothed(rng, flights.genes[parent], parent, flights.genes_used[parent], damping)

    def _refined_share(self, task: Task, flights: Flights) -> float:
        arrived = flights.arrived.any()
        if not task.settings.refine:
            return 0
        if not (task.settings.niches and self.niches):
            return _REFINED_ARRIVALS if arrived else 0
        if not arrived:
            return _REFINED_WHEN_LATE if self.niches.out_of_time else 0
        if _to_beat(task, flights) is None:
            return _REFINED_OVER_PAR
        # Refining at once would settle on the first way found, before the niches could find a shorter one.
        settled = np.count_nonzero(task.history.rows["solved"][-_SCOUTING:]) / _SCOUTING
        return _REFINED_ARRIVALS * settled**2

    def _explorers(self, task: Task, last: Generation, count: int) -> list[Brood]:
        """Children with regrown tails, and children of crossover."""
        settings, broods = task.settings, []
        to_regrow = round(count * _varied_share(settings)) if settings.regrow else 0
        if to_regrow:
            broods.append(_mutated_further(task, self._regrown(task, last, to_regrow)))
        if count > to_regrow:
            breeding = replace(settings, mutation=0) if settings.regrow else settings
            broods.append(self._crossed(task, last, count - to_regrow, breeding))
        return broods

    def _regrown(self, task: Task, last: Generation, count: int) -> Brood:
        settings, rng, flights, niches = task.settings, task.rng, last.flights, self.niches
        if not (settings.niches and niches):
            parent = SELECTIONS[settings.selection](rng, last.scores, count, settings)[:, 0]
            if last.scores.peak is None:
                keep = before_the_end(rng, flights, parent)
            else:
                keep = before_the_peak(rng, last.scores.peak[parent], task.controller.length)
            tails = regrown(rng, flights.genes[parent], parent, keep)
            return softened(rng, tails, task.fitness.world.level, _budget(task))
        brisk = briskness(niches.records) if suits_dashes(task.fitness) and not flights.arrived.any() else 0
        drawn = self._draw(task, niches, flights, count, brisk)
        return explorers(task, niches, drawn, _budget(task), _to_beat(task, flights), brisk, flights)

    def _crossed(self, task: Task, last: Generation, count: int, settings: Settings) -> Brood:
        rng, genes, niches = task.rng, task.controller.genes, self.niches
        if not (settings.niches and niches):
            parents = SELECTIONS[settings.selection](rng, last.scores, count, settings)
            return Brood.bred(rng, genes, settings, last.brood.genomes, parents)
        drawn = self._draw(task, niches, last.flights, count)
        parents = np.column_stack([np.arange(count), rng.permutation(count)])
        brood = Brood.bred(rng, genes, settings, niches.flown(drawn)[0], parents)
        return replace(brood, parents=niches.as_parents(drawn[brood.parents]))

    def _draw(self, task: Task, niches: Niches, flights: Flights, count: int, brisk: float = 0) -> Ints:
        drawn, self.niches = niches.draw(task.rng, task.fitness, count, _to_beat(task, flights), brisk)
        return drawn

    def state(self) -> dict[str, Array]:
        return self.niches.state() if self.niches else {}

    def restore(self, task: Task, state: Mapping[str, Array]) -> None:
        if state:
            self.niches = Niches.restored(task, state)
