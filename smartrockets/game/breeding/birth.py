"""How one rocket of a generation was really bred."""

from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array, Floats, Ints
from smartrockets.evolution import Origin
from smartrockets.evolution.families import COLORS, colors_of
from smartrockets.optimisers.pathfinder import Pathfinder
from smartrockets.training.moves import why_no_moves
from smartrockets.training.run import Run


class Wheel(NamedTuple):
    shares: Floats
    colors: Ints
    """Of each slice's family."""
    chosen: list[int]
    """The slices of the child's parents."""
    rule: str


class Birth(NamedTuple):
    generation: int
    wheel: Wheel
    parents: list[Floats]
    """The genomes of its one or two parents. Of a niche's, only the genes that the child kept are known."""
    child: Floats
    origins: Array

    @property
    def mutated(self) -> Ints:
        return np.flatnonzero(self.origins == Origin.MUTATED)

    @property
    def splice_words(self) -> str:
        if len(self.parents) == 1:
            return "The child begins as a copy of its one parent."
        return "Crossover: each gene of the child comes from one parent or the other."

    @property
    def mutation_words(self) -> str:
        count = len(self.mutated)
        if count == 0:
            return "No gene mutated, so the child has nothing that its parents lacked."
        return "Mutation: one gene is new." if count == 1 else f"Mutation: {count} genes are new."


def birth(before: Run, after: Run) -> Birth | None:
    """A telling child of `after`. None where it was not bred from `before` just as that stands."""
    follows = after.generation == before.generation + 1 and after.world is before.world
    if not follows or after.settings.scoring() != before.settings.scoring() or why_no_moves(after.settings):
        return None
    brood, last = after.latest.brood, before.latest.brood
    if brood.elites == len(brood.genomes) or len(after.moves) != len(before.moves):
        return None
    child = _telling_child(after)
    couple = list(dict.fromkeys(brood.parents[child].tolist()))
    genome, origins = brood.genomes[child].copy(), brood.origins[child].copy()
    parents = [
        last.genomes[place].copy() if place >= 0 else np.where((origins == origin)[:, None], genome, 0)
        for origin, place in enumerate(couple)
    ]
    if len(couple) == 1:  # a rocket may be drawn as both parents
        origins[origins == Origin.SECOND_PARENT] = Origin.FIRST_PARENT
    return Birth(after.generation, _wheel(before, after, couple), parents, genome, origins)


def _telling_child(run: Run) -> int:
    """The first with the most to show: two parents that have just flown, and a mutation that it flies."""
    brood, used = run.latest.brood, run.latest.flights.genes_used
    some = slice(brood.elites, brood.elites + 200)
    parents, mutated = brood.parents[some], brood.origins[some] == Origin.MUTATED
    flies_mutation = mutated.any(axis=1) & (mutated.argmax(axis=1) < used[some])
    keeps_a_start = ~mutated[:, 0]
    merits = keeps_a_start, flies_mutation, parents[:, 0] != parents[:, 1], (parents >= 0).all(axis=1)
    return brood.elites + int(np.lexsort([~merit for merit in merits])[0])


def _wheel(before: Run, after: Run, couple: list[int]) -> Wheel:
    settings, brood = after.settings, after.latest.brood
    if settings.selection == "roulette" and not (Pathfinder.wanted(settings) or before.pair_picked):
        rule = "The wheel picks parents: the fitter a rocket, the wider its slice."
        return Wheel(before.latest.scores.chances, colors_of(before.latest.brood.lines), couple, rule)
    # No wheel was spun, so the slices are the shares of the children that each parent really had.
    lines = brood.lines[brood.elites :]
    places, first, counts = np.unique(brood.parents[brood.elites :], return_index=True, return_counts=True)
    child, is_mate = np.divmod(first, 2)
    families = np.where(is_mate, lines["mate_family"][child, 0], lines["family"][child, 1])
    rule = f"{_chooser(before, after)} the parents: a wider slice had more children."
    return Wheel(counts / counts.sum(), families % COLORS, np.searchsorted(places, couple).tolist(), rule)


def _chooser(before: Run, after: Run) -> str:
    if before.pair_picked:
        return "You picked"
    if after.settings.niches:
        return "The niches picked"
    return "Refinement picked" if after.settings.refine and before.champion.arrived else "Selection picked"
