"""Where a Pathfinder generation stops repeating its parents, and for how long it flies as one."""

import numpy as np

from smartrockets.arrays import Ints, Points
from smartrockets.evolution import Origin
from smartrockets.flight import GENE_STEPS
from smartrockets.optimisers.pathfinder import Pathfinder
from smartrockets.training.moves import why_no_moves
from smartrockets.training.run import Run

_SAMPLE = 300
_TOGETHER = 0.6
"""The share of the rockets still flying that must be in one spot."""
_SPOT = 0.02
"""Its radius, as a share of the level's longer side."""
_LAST_GENES = 5
"""The end of a flight is never hurried."""


def explores(run: Run) -> bool:
    return Pathfinder.wanted(run.settings) and not why_no_moves(run.settings)


def _sample(run: Run) -> Ints:
    count = len(run.latest.flights)
    return np.arange(0, count, count // _SAMPLE + 1)


def branch_points(run: Run) -> tuple[Points, Ints]:
    """Where children begin their first new gene, and at which step. Each place comes once."""
    brood, flights, _ = run.latest
    rockets = _sample(run)
    new = brood.origins[rockets] == Origin.MUTATED
    gene = new.argmax(axis=1)
    branches = new.any(axis=1) & (gene < flights.genes_used[rockets])
    places, first = np.unique(flights.states[gene, rockets, 0][branches], return_index=True)
    return places, gene[branches][first] * GENE_STEPS


def shared_steps(run: Run) -> int:
    """For how many steps most rockets fly as one. A first arrival is worth watching whole."""
    if not explores(run) or (run.first_arrival and run.first_arrival.generation == run.generation):
        return 0
    flights, rockets = run.latest.flights, _sample(run)
    used, radius = flights.genes_used[rockets], _SPOT * max(run.level.size)
    last = max(int(np.median(used)) - _LAST_GENES, 0)
    for gene in range(1, last + 1):
        places = flights.states[gene, rockets[used > gene], 0]
        middle = complex(np.median(places.real), np.median(places.imag))
        if np.mean(np.abs(places - middle) <= radius) < _TOGETHER:
            return (gene - 1) * GENE_STEPS
    return last * GENE_STEPS
