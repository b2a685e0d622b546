"""A genetic algorithm for any problem whose answer is a row of numbers.

>>> from smartrockets.evolution import Evolution, IntegerGenes
>>> evolution = Evolution(IntegerGenes(2), length=24, seed=1)
>>> for _ in range(40):
...     genomes = evolution.ask()
...     evolution.tell(2.0 ** genomes.sum(axis=1))
>>> int(evolution.best.sum())
24
"""

from smartrockets.evolution.algorithm import Evolution
from smartrockets.evolution.brood import Brood, Origin
from smartrockets.evolution.genes import Genes, IntegerGenes, RealGenes
from smartrockets.evolution.history import History
from smartrockets.evolution.scores import Scores
from smartrockets.evolution.settings import Breeding

__all__ = [
    "Breeding",
    "Brood",
    "Evolution",
    "Genes",
    "History",
    "IntegerGenes",
    "Origin",
    "RealGenes",
    "Scores",
]
