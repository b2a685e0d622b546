"""Shares each generation's children among the switches that are on."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from smartrockets.arrays import Array, Floats, Ints
from smartrockets.compiled.library import start_loading
from smartrockets.evolution import Brood, Origin
from smartrockets.evolution.operators import SELECTIONS
from smartrockets.flight import Flights
from smartrockets.optimisers.optimiser import Generation, Task
from smartrockets.optimisers.pathfinder.dynamics import Dynamics
from smartrockets.optimisers.pathfinder.economy import smooth
from smartrockets.optimisers.pathfinder.explore import explore, grow_burns, pioneers
from smartrockets.optimisers.pathfinder.litter import Flown, Litter
from smartrockets.optimisers.pathfinder.niches import Niches
from smartrockets.optimisers.pathfinder.outlooks import briskness
from smartrockets.optimisers.pathfinder.refine import MOST_PARENTS, favoured, refine
from smartrockets.optimisers.pathfinder.regrow import Tails, before_the_end, before_the_peak
from smartrockets.optimisers.pathfinder.retime import retime, shortcuts
from smartrockets.optimisers.pathfinder.standing import Standing, budget_of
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


def _mutate_further(task: Task, *litters: Litter) -> None:
    """What the rate has beyond the usual one changes single genes, as it does without Pathfinder."""
    if (rate := task.settings.mutation - USUAL_MUTATION) > 0:
        for litter in litters:
            if litter.size:
                Brood(*litter).mutate(task.rng, task.controller.genes, task.settings.mutation_kind, rate)


def _first_arrival(task: Task) -> bool:
    solved = task.history.rows["solved"]
    return bool(solved[-1:].any() and not solved[:-1].any())


def _refine(task: Task, litter: Litter, standing: Standing) -> None:
    """Small changes to the best flights and, with niches on, shortcuts through the best arrivals."""
    rng, (_, flights, scores), short = task.rng, standing.last, litter.split(0)[0]
    arrivals = standing.arrivals
    best = scores.order[: min(arrivals or MOST_PARENTS, MOST_PARENTS)]
    shortening = task.settings.niches and arrivals and standing.budget == math.inf
    if shortening and (count := round(litter.size * _SHORTENED)):
        dynamics, flown = Dynamics.of(flights.level), Flown.of(flights)
        parents = best[favoured(rng, len(best), count)]
        stretches = shortcuts(rng, dynamics, flown, parents, np.maximum(flights.genes_used[parents] - 1, 0))
        stretches = stretches.compress(stretches["delay"])  # the others would only be copies
        short, litter = litter.split(len(stretches))
        short.copy(flights.genes, stretches["parent"])
        retime(dynamics, flown, stretches, short, np.arange(short.size))
    if litter.size:
        refine(rng, litter, flights, best)
    _mutate_further(task, short, litter)


class Pathfinder:
    """Breeds blind rockets by the switches, and keeps their niches between generations."""

    def __init__(self) -> None:
        self.niches: Niches | None = None
        self._bred: tuple[Floats, Ints] | None = None
        """The genomes last bred, and for each the gene from which the niches should look at its flight."""
        self._standing: Standing | None = None

    @staticmethod
    def wanted(settings: Settings) -> bool:
        refining = settings.refine and settings.mutation > 0
        return settings.controller == "genes" and (settings.regrow or settings.niches or refining)

    def observe(self, task: Task, generation: Generation) -> None:
        """Learn from a generation that has just been scored."""
        bred, self._bred, self._standing = self._bred, None, None
        if task.settings.niches and self.wanted(task.settings):
            known = self.niches
            since: Ints = np.zeros(len(generation.flights), np.int64)
            if task.fitness.world.level.par.fuel is not None and _first_arrival(task):
                known = None  # they were priced without the par
            if known and bred and bred[0] is generation.brood.genomes:
                since = bred[1]
                if (best := generation.scores.order[0]) >= generation.brood.elites:
                    since[best] = 0
            known = known or Niches.none(generation.flights)
            self.niches = known.updated(task.fitness, self._standing_of(task, generation), since)
        elif self.niches:
            self.niches = self.niches.aged()

    def forget(self, task: Task, culled: Flights) -> None:
        """Give up the niches that some flights passed through."""
        if self.niches:
            self.niches = self.niches.without(task.fitness, culled, budget_of(task))

    def breed(self, task: Task, last: Generation | None) -> Brood:
        """The next generation: the elites, then refined children, then explorers."""
        start_loading()  # or the first run after installing would compile one part after the other
        settings, length = task.settings, task.controller.length
        if last is None and settings.regrow:
            return pioneers(task, budget_of(task))
        if last is None:
            return Brood.new(task.controller.random(task.rng, settings.population))
        if not self.niches:  # they may just have been switched on
            self.observe(task, last)
        standing, whole = self._standing_of(task, last), Litter.blank(settings.population, length)
        best, varied = last.scores.order[: settings.elites], _varied_share(settings)
        elites, rest = whole.split(len(best))
        saving = settings.refine and standing.budget < math.inf
        smoothed, rest = rest.split(round(rest.size * _SMOOTHED * varied) if saving else 0)
        refined, explorers = rest.split(round(rest.size * self._refined_share(task, standing) * varied))
        regrown, crossed = explorers.split(round(explorers.size * varied) if settings.regrow else 0)
        elites.copy(last.brood.genomes, best)
        for litter, make in (
            (regrown, self._regrow),
            (crossed, self._cross),
            (refined, _refine),
            (smoothed, self._smooth),
        ):
            if litter.size:
                make(task, litter, standing)
        if settings.niches:
            # They have seen the genes that a child keeps, and a refined arrival shows them little more.
            skipped = whole.size - explorers.size if standing.to_beat else elites.size
            since = np.full(whole.size, length)
            since[skipped:] = (whole.origins[skipped:] != Origin.FIRST_PARENT.value).argmax(axis=1) - 1
            self._bred = whole.genomes, np.maximum(since, 0)
        return Brood(*whole, elites.size)

    def _standing_of(self, task: Task, generation: Generation) -> Standing:
        if self._standing is None or self._standing.last is not generation:
            self._standing = Standing.of(task, generation)
        return self._standing

    def _refined_share(self, task: Task, standing: Standing) -> float:
        arrived = standing.arrivals
        if not task.settings.refine:
            return 0
        if not (task.settings.niches and self.niches):
            return _REFINED_ARRIVALS if arrived else 0
        if not arrived:
            return _REFINED_WHEN_LATE if self.niches.out_of_time else 0
        if standing.to_beat is None:
            return _REFINED_OVER_PAR
        # Refining at once would settle on the first way found, before the niches could find a shorter one.
        settled = np.count_nonzero(task.history.rows["solved"][-_SCOUTING:]) / _SCOUTING
        return _REFINED_ARRIVALS * settled**2

    def _smooth(self, task: Task, litter: Litter, standing: Standing) -> None:
        """The best flights or, until one arrives within the budget, the ways to the best niches."""
        rng, (_, flights, scores), niches = task.rng, standing.last, self.niches
        if task.settings.niches and niches and standing.to_beat is None:
            # These are not tries to get farther, so they are not counted.
            records, _ = niches.draw(rng, task.fitness, litter.size, None)
            niches.holders.copy_to(litter, records)
            used = records["gene"]
        else:
            parents = scores.order[favoured(rng, len(flights), litter.size)]
            litter.copy(flights.genes, parents)
            used = flights.genes_used[parents]
        smooth(rng, litter, used, task.fitness.world.level.rocket.damping)
        _mutate_further(task, litter)

    def _regrow(self, task: Task, litter: Litter, standing: Standing) -> None:
        settings, rng, (_, flights, scores), niches = task.settings, task.rng, standing.last, self.niches
        if settings.niches and niches:
            brisk = briskness(niches.records) if standing.rushing else 0
            drawn, self.niches = niches.draw(rng, task.fitness, litter.size, standing.to_beat, brisk)
            explore(task, litter, niches, drawn, standing, brisk)
        else:
            parents = SELECTIONS[settings.selection](rng, scores, litter.size, settings)[:, 0]
            if scores.peak is None:
                keep = before_the_end(rng, flights, parents)
            else:
                keep = before_the_peak(rng, scores.peak[parents], task.controller.length)
            litter.copy(flights.genes, parents)
            tails = Tails.of(np.arange(litter.size), keep, task.controller.length)
            grow_burns(task, litter, tails, standing.budget)
        _mutate_further(task, litter)

    def _cross(self, task: Task, litter: Litter, standing: Standing) -> None:
        rng, genes, niches, last = task.rng, task.controller.genes, self.niches, standing.last
        settings = replace(task.settings, mutation=0) if task.settings.regrow else task.settings
        if settings.niches and niches:
            drawn, self.niches = niches.draw(rng, task.fitness, litter.size, standing.to_beat)
            niches.holders.copy_to(litter, drawn)
            couples = np.column_stack([np.arange(litter.size), rng.permutation(litter.size)])
            brood = Brood.bred(rng, genes, settings, litter.genomes, couples)
            litter.adopt(replace(brood, parents=litter.parents[brood.parents, 0]))
        else:
            couples = SELECTIONS[settings.selection](rng, last.scores, litter.size, settings)
            litter.adopt(Brood.bred(rng, genes, settings, last.brood.genomes, couples))

    def state(self) -> dict[str, Array]:
        return self.niches.state() if self.niches else {}

    def restore(self, task: Task, state: Mapping[str, Array]) -> None:
        if state:
            self.niches = Niches.restored(task, state)
