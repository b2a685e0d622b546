"""A plain evolution strategy: try mirrored pairs round one point, and move it toward those that did better.

CMA-ES also adapts the spread of its samples, which goes astray where each generation flies different levels.
This keeps the spread that it is given. The point is the mean of the last generation, so it has no state.
"""

import numpy as np

from smartrockets.arrays import Floats
from smartrockets.evolution import Brood
from smartrockets.optimisers.optimiser import Generation, Optimiser, Task


def _standings(rank: Floats) -> Floats:
    """From -1/2 for the worst to 1/2 for the best. Equals stand together."""
    ordered = np.sort(rank)
    return (ordered.searchsorted(rank, "left") + ordered.searchsorted(rank, "right")) / len(rank) / 2 - 0.5


class EvolutionStrategy(Optimiser):
    def ask(self, task: Task, last: Generation | None) -> Brood:
        settings = task.settings
        if last is None:
            center = task.controller.center()
        else:
            vectors = task.controller.to_vectors(last.brood.genomes)
            center = vectors.mean(axis=0)
            uphill = (_standings(last.scores.rank)[:, None] * (vectors - center)).mean(axis=0)
            center += settings.learning_rate * uphill
        pairs, odd = divmod(settings.population, 2)
        steps = task.rng.normal(0, settings.spread, (pairs, len(center)))
        offsets = np.concatenate([np.zeros((odd, len(center))), steps, -steps])
        return Brood.new(task.controller.from_vectors(center + offsets))
