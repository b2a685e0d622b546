"""Children of niches. Each keeps the way to its niche, perhaps sooner or later, and grows a tail."""

import math

import numpy as np
from numpy.random import Generator

from smartrockets.arrays import Array, Bools, Floats, IntRow, Ints
from smartrockets.compiled import compiled
from smartrockets.evolution import Brood
from smartrockets.optimisers.optimiser import Task
from smartrockets.optimisers.pathfinder.dash import dashes, suits_dashes
from smartrockets.optimisers.pathfinder.dynamics import Dynamics, overpowered
from smartrockets.optimisers.pathfinder.gentle import soften
from smartrockets.optimisers.pathfinder.legs import Habits, legs
from smartrockets.optimisers.pathfinder.litter import Flown, Litter, grow
from smartrockets.optimisers.pathfinder.niches import Niches
from smartrockets.optimisers.pathfinder.outlooks import behind_time, stuckness
from smartrockets.optimisers.pathfinder.regrow import Tails, regrow
from smartrockets.optimisers.pathfinder.retime import delays, retime, shortcuts
from smartrockets.optimisers.pathfinder.standing import Standing
from smartrockets.optimisers.pathfinder.visits import Records, cells_in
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
    litter, keep = Litter.blank(count, task.controller.length), np.zeros(count, np.int64)
    grow_burns(task, litter, Tails.of(np.arange(count), keep, task.controller.length), budget)
    if task.settings.niches and budget == math.inf:
        dynamics, dashing = Dynamics.of(level), int(count * _DASHES) if suits_dashes(task.fitness) else 0
        if dashing:
            grow(
                litter,
                np.arange(count - dashing, count),
                keep,
                dashes(rng, dynamics, Habits.at_rest(dashing)),
            )
        rows = np.arange(int((count - dashing) * _FIRST_LEGS))
        square = rng.random(len(rows)) < 2 * _SQUARE_SHARES[0]
        grow(litter, rows, keep, legs(rng, dynamics, Habits.at_rest(len(rows)), square))
    return Brood.new(litter.genomes)


def grow_burns(task: Task, litter: Litter, tails: Tails, budget: float) -> None:
    regrow(task.rng, litter, tails)
    soften(task.rng, litter, tails, task.fitness.world.level, budget)


def explore(
    task: Task, litter: Litter, niches: Niches, records: Array, standing: Standing, brisk: float
) -> None:
    """Make the litter children of some niches. `brisk`, from 0 to 1, is how well they are getting on."""
    rng, budget, to_beat = task.rng, standing.budget, standing.to_beat
    flown, parents = niches.holders.flown, niches.holders.copy_to(litter, records)
    at_niche, keep = _BRANCH_IN_A_RACE if to_beat else _BRANCH_AT_NICHE, np.empty(litter.size, np.int64)
    _branch(rng, records, at_niche, _SLOW_TURNS if budget < math.inf else 1, keep)
    if to_beat:  # legs and retiming find a way, and burns find a faster one
        grow_burns(task, litter, Tails.of(np.arange(litter.size), keep, to_beat), budget)
        return
    dynamics = Dynamics.of(task.fitness.world.level)
    habits, starts = Habits.of(dynamics, flown.states, parents, keep), flown.states[keep, parents]
    if budget == math.inf:  # hurrying and hovering both cost fuel
        keep += _retime(task, litter, flown, parents, keep, records)
    burning, square = _kinds_of_tail(task, habits, records, budget)
    dashing = np.zeros(litter.size, bool)
    if brisk:
        dashing = rng.random(litter.size) < brisk * np.interp(habits.pace, _DASHING_PACES, (0, _DASHES))
        rows = np.flatnonzero(dashing)
        tails = wary_dashes(rng, habits.only(rows), starts[rows], standing.last.flights, niches.records["at"])
        grow(litter, rows, keep[rows], tails)
    rows = np.flatnonzero(~(burning | dashing))
    grow(litter, rows, keep[rows], legs(rng, dynamics, habits.only(rows), square[rows]))
    rows = np.flatnonzero(burning & ~dashing)
    grow_burns(task, litter, Tails.of(rows, keep[rows], task.controller.length), budget)


@compiled
def _branch(rng: Generator, records: Records, at_niche: float, slowness: float, keep: IntRow) -> None:
    """Choose how many genes a child of each niche keeps."""
    for child in range(len(keep)):
        chance = max(at_niche / (1 + records[child].tries / _PATIENCE), _LEAST_BRANCH) / slowness
        keep[child] = max(records[child].gene + 1 - rng.geometric(chance), 0)


def _retime(task: Task, litter: Litter, flown: Flown, parents: Ints, end: Ints, records: Array) -> Ints:
    """Give some children a shortcut or a delay before the gene `end`. Returns each one's delay."""
    rng, length = task.rng, task.controller.length
    stuck, behind = stuckness(records), behind_time(records, cells_in(task.fitness), length)
    need = np.where(behind > 0, 1, np.maximum(stuck, _LEAST_NEED))
    hurry = _SHORTCUTS * need * (end / length) ** 1.7  # it matters more and more as the time runs out
    hurried = (rng.random(len(end)) < hurry) & task.settings.refine
    held = np.zeros(len(end), bool)
    if task.fitness.world.movers:
        held = (rng.random(len(end)) < _DELAYS * stuck) & (end >= 2) & ~hurried
    delay, dynamics = np.zeros_like(end), Dynamics.of(task.fitness.world.level)
    for chosen, choose in ((hurried, shortcuts), (held, delays)):
        if len(rows := np.flatnonzero(chosen)):
            stretches = choose(rng, dynamics, flown, parents[rows], end[rows])
            retime(dynamics, flown, stretches, litter, rows)
            delay[rows] = stretches["delay"]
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
