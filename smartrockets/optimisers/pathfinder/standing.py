"""How a run stands after a generation, which decides what is bred next."""

from typing import NamedTuple, Self

import numpy as np

from smartrockets.optimisers.optimiser import Generation, Task
from smartrockets.optimisers.pathfinder.dash import suits_dashes
from smartrockets.optimisers.pathfinder.economy import fuel_budget


class Standing(NamedTuple):
    last: Generation
    budget: float
    """The fuel to make do with."""
    arrivals: int
    to_beat: int | None
    """The genes that the fastest arrival took. One that is over the par in fuel does not count."""
    rushing: bool
    """Whether its children may dash."""

    @classmethod
    def of(cls, task: Task, last: Generation) -> Self:
        flights, counts = last.flights, last.flights.arrived
        arrivals = int(np.count_nonzero(counts))
        if (par := task.fitness.world.level.par.fuel) is not None:
            counts &= flights.fuel_used <= par
        used = flights.genes_used[counts].tolist()
        rushing = not arrivals and suits_dashes(task.fitness)
        return cls(last, budget_of(task), arrivals, min(used, default=None), rushing)


def budget_of(task: Task) -> float:
    level = task.fitness.world.level
    return fuel_budget(level, level.par.fuel is not None and bool(task.history.rows["solved"].any()))
