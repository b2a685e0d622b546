"""Decorators that add a part of your own, under a name that the settings then accept.

>>> from smartrockets import Settings, register, train
>>> @register.selection("coin")
... def coin(fitness, count, rng):
...     return rng.integers(len(fitness), size=count)
>>> train("wall", Settings(selection="coin"), generations=2).generation
2
"""

from collections.abc import Callable
from functools import partial

from smartrockets.plugins.parts import Own, add


def _decorator(kind: str, name: str) -> Callable[[Own], Own]:
    if not isinstance(name, str):
        raise TypeError(f'register.{kind} needs a name, as in @register.{kind}("mine")')
    return partial(add, kind, name)


def selection(name: str) -> Callable[[Own], Own]:
    """`(fitness, count, rng)` gives the indices of `count` parents. They are paired in order."""
    return _decorator("selection", name)


def crossover(name: str) -> Callable[[Own], Own]:
    """`(first, second, rng)` gives a child of each pair of genomes."""
    return _decorator("crossover", name)


def mutation(name: str) -> Callable[[Own], Own]:
    """`(genes, rng)` gives new values for the genes that the mutation rate has picked."""
    return _decorator("mutation", name)


def fitness(name: str) -> Callable[[Own], Own]:
    """`(level, flights)` gives a number for each rocket. Higher is better."""
    return _decorator("fitness", name)


def optimiser(name: str) -> Callable[[Own], Own]:
    """A class made by `(size, population, rng)`, with `ask()` and `tell(fitness)`."""
    return _decorator("optimiser", name)
