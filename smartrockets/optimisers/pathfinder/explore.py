"""Children of niches. Each keeps the way to its niche, perhaps sooner or later, and grows a tail."""

import math

import numpy as np

from smartrockets.arrays import Array, Bools, Floats, Ints, Points
from smartrockets.evolution import Brood, Origin
from smartrockets.flight import Flights
from smartrockets.flight.genes import to_genes
from smartrockets.optimisers.optimiser import Task
from smartrockets.optimisers.pathfinder.dash import dashes, suits_dashes
from smartrockets.optimisers.pathfinder.dynamics import Dynamics, overpowered
from smartrockets.optimisers.pathfinder.gentle import softened
from smartrockets.optimisers.pathfinder.legs import Habits, legs
from smartrockets.optimisers.pathfinder.niches import Niches
from smartrockets.optimisers.pathfinder.outlooks import behind_time, stuckness
from smartrockets.optimisers.pathfinder.regrow import firstborn, regrown
from smartrockets.optimisers.pathfinder.retime import delayed, shortened
from smartrockets.optimisers.pathfinder.wary import wary_dashes

_BRANCH_AT_NICHE, _BRANCH_IN_A_RACE = 0.93, 0.75
"""The chance that a child branches off at its niche, and not a gene or more before it."""
_PATIENCE, _LEAST_BRANCH = 10, 0.15
"""So many tries halve that chance, down to a floor: a place that leads nowhere may need another run-up."""
_SLOW_TURNS = 3
"""A rocket that saves fuel turns slowly, so its children branch off so many times as far back."""
_DASHES = 0.95
"""Where they suit, the share of tails that are dashes: in a first generation, and while progress is brisk."""
_DASHING_PACES = 1.1, 1.35
"""A slower flight is probably somewhere tight, so its children begin to dash only between these paces."""
_FIRST_LEGS = 0.4
"""The share of the rest of a first generation that flies legs. The others fly burns."""
_SQUARE_SHARES = 0.15, 0.92
"""Of tails: after a flight that was not square, and after one that was."""
_HABIT_LASTS = 70
"""So many tries of a niche halve the weight of its habits."""
_JAMMED, _JAM = 300, 0.5
"""Past so much effort on a spot, each unit more weakens habits as this share of a try does."""
_BURNS, _BURNS_IN_FORCES, _BURNS_ON_FUEL = 0.3, 0.6, 0.85
"""The least shares of tails that are burns: of any but square ones; in overpowering forces; to save fuel."""
_FAST = 1.3, 1.7
"""Between these paces a flight is in the open, ever more surely, where burns get farther than legs."""
_SHORTCUTS = 0.9
"""The chance of a shortcut on the way to a niche that took all the time."""
_LEAST_NEED = 0.15
"""A flight that is neither behind time nor stuck has this share of that chance."""
_DELAYS = 0.6
"""Among moving obstacles, the chance of a delay on the way to a spot where the swarm is stuck."""


def pioneers(task: Task, budget: float) -> Brood:
    """A first generation that is all tail."""
    rng, count, level = task.rng, task.settings.population, task.fitness.world.level
    brood = softened(rng, firstborn(rng, count, task.controller.length), level, budget)
    if task.settings.niches and budget == math.inf:
        dynamics, dashing = Dynamics.of(level), int(count * _DASHES) if suits_dashes(task.fitness) else 0
        if dashing:
            rows = np.arange(count - dashing, count)
            _grow(brood, rows, np.zeros_like(rows), dashes(rng, dynamics, Habits.at_rest(dashing)))
        rows = np.arange(int((count - dashing) * _FIRST_LEGS))
        square = rng.random(len(rows)) < 2 * _SQUARE_SHARES[0]
        _grow(brood, rows, np.zeros_like(rows), legs(rng, dynamics, Habits.at_rest(len(rows)), square))
    return Brood.new(brood.genomes)


def explorers(
    task: Task, niches: Niches, drawn: Ints, budget: float, to_beat: int | None, brisk: float, last: Flights
) -> Brood:
    """A child of each niche drawn. `to_beat` is the genes that the best arrival took, if there is one.

    `brisk`, from 0 to 1, is how well the swarm is getting on, and `last` is how its last generation flew.
    """
    rng, level, records = task.rng, task.fitness.world.level, niches.records.take(drawn)
    (genomes, states), parent = niches.flown(drawn), niches.as_parents(drawn)
    brood = Brood(genomes, np.column_stack([parent, parent]), np.zeros(genomes.shape[:2], np.uint8))
    at_niche = _BRANCH_IN_A_RACE if to_beat else _BRANCH_AT_NICHE
    branch = np.maximum(at_niche / (1 + records["tries"] / _PATIENCE), _LEAST_BRANCH)
    if budget < math.inf:
        branch /= _SLOW_TURNS
    keep = np.maximum(records["gene"] + 1 - rng.geometric(branch), 0)
    burning = np.ones(len(drawn), bool)
    if not to_beat:  # legs and retiming find a way, and burns find a faster one
        dynamics = Dynamics.of(level)
        habits, starts = Habits.of(dynamics, states, keep), states[np.arange(len(keep)), keep]
        if budget == math.inf:  # hurrying and hovering both cost fuel
            keep += _retime(task, brood, states, keep, records)
        burning, square = _kinds_of_tail(task, habits, records, budget)
        dashing = np.zeros(len(drawn), bool)
        if brisk:
            dashing = rng.random(len(drawn)) < brisk * np.interp(habits.pace, _DASHING_PACES, (0, _DASHES))
            rows = np.flatnonzero(dashing)
            tails = wary_dashes(rng, habits.only(rows), starts[rows], last, niches.records["at"])
            _grow(brood, rows, keep[rows], tails)
        rows = np.flatnonzero(~(burning | dashing))
        _grow(brood, rows, keep[rows], legs(rng, dynamics, habits.only(rows), square[rows]))
        burning &= ~dashing
    if burning.any():
        burns = regrown(rng, genomes[burning], parent[burning], keep[burning], to_beat)
        burns = softened(rng, burns, level, budget)
        genomes[burning] = burns.genomes
        brood.origins[burning] = np.maximum(brood.origins[burning], burns.origins)
    return brood


def _retime(task: Task, brood: Brood, states: Points, end: Ints, records: Array) -> Ints:
    """Give some children a shortcut or a delay before the gene `end`, in place. Returns each one's delay."""
    rng, length = task.rng, task.controller.length
    stuck = stuckness(records)
    need = np.where(behind_time(task.fitness, records, length) > 0, 1, np.maximum(stuck, _LEAST_NEED))
    hurry = _SHORTCUTS * need * (end / length) ** 1.7  # it matters more and more as the time runs out
    hurried = (rng.random(len(end)) < hurry) & task.settings.refine
    held = np.zeros(len(end), bool)
    if task.fitness.world.movers:
        held = (rng.random(len(end)) < _DELAYS * stuck) & (end >= 2) & ~hurried
    delay, dynamics = np.zeros_like(end), Dynamics.of(task.fitness.world.level)
    for rows, change in ((hurried, shortened), (held, delayed)):
        if rows.any():
            retimed = change(rng, dynamics, brood.genomes[rows], states[rows], end[rows])
            brood.genomes[rows], brood.origins[rows], delay[rows] = retimed
    return delay


def _kinds_of_tail(task: Task, habits: Habits, records: Array, budget: float) -> tuple[Bools, Bools]:
    """Which tails are burns, and which of the others are square. A child mostly takes after its parent."""
    rng, tries, in_forces = task.rng, records["tries"], overpowered(task.fitness.world.level)
    if not in_forces:  # there, a fast flight must stay fast however long it is stuck
        # A niche's own count starts again with each new holder, however like the last that one is.
        tries = tries + _JAM * np.maximum(records["effort"] - _JAMMED, 0)
    weight = 1 / (1 + tries / _HABIT_LASTS)
    square = rng.random(len(tries)) < weight * np.interp(habits.squareness, (0.2, 0.45), _SQUARE_SHARES)
    burns: Floats = np.maximum(np.where(square, 0, _BURNS), weight * np.interp(habits.pace, _FAST, (0, 0.9)))
    if in_forces:
        burns = np.maximum(burns, _BURNS_IN_FORCES)
    if budget < math.inf:
        burns = np.maximum(burns, _BURNS_ON_FUEL)
    return rng.random(len(tries)) < burns, square


def _grow(brood: Brood, rows: Ints, keep: Ints, thrusts: Points) -> None:
    """Give some of a brood tails, in place. The genes after those stay as they were."""
    row, age = np.nonzero(keep[:, None] + np.arange(thrusts.shape[1]) < brood.genomes.shape[1])
    places = rows[row], keep[row] + age
    brood.genomes[places], brood.origins[places] = to_genes(thrusts[row, age]), Origin.MUTATED
