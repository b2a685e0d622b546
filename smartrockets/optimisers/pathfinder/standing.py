"""How a run stands after a generation, which decides what is bred next."""

from typing import NamedTuple, Self

from smartrockets.optimisers.optimiser import Generation, Task
from smartrockets.optimisers.pathfinder.economy import fuel_budget


class Standing(NamedTuple):
    last: Generation
    budget: float
    """The fuel to make do with."""
    to_beat: int | None
    """The genes that the fastest arrival took. One that is over the par in fuel does not count."""

    @classmethod
    def of(cls, task: Task, last: Generation) -> Self:
        flights, counts = last.flights, last.flights.arrived
        if (par := task.fitness.world.level.par.fuel) is not None:
            counts &= flights.fuel_used <= par
        used = flights.genes_used[counts]
        return cls(last, budget_of(task), int(used.min()) if len(used) else None)


def budget_of(task: Task) -> float:
    level = task.fitness.world.level
    return fuel_budget(level, level.par.fuel is not None and bool(task.history.rows["solved"].any()))
