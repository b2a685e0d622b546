"""The settings of the genetic algorithm itself."""

from dataclasses import dataclass

from smartrockets.evolution.operators import CROSSOVERS, MUTATIONS, SELECTIONS
from smartrockets.evolution.options import Option, Options

MAX_POPULATION = 20_000


@dataclass(frozen=True)
class Breeding(Options):
    elitism: float = Option("share", "Elitism", "The best are copied unchanged, so none is lost.").declare(
        0.05
    )
    mutation: float = Option("share", "Mutation", "The chance that a child's gene is changed.").declare(0.02)
    population: int = Option(
        "count", "Population", "More tries a generation, and more variety.", 2, MAX_POPULATION
    ).declare(200)
    selection: str = Option(
        "choice", "Selection", "How parents are picked from the fittest.", choices=SELECTIONS
    ).declare("roulette")
    tournament_size: int = Option(
        "count",
        "Tournament size",
        "The best of this many becomes a parent.",
        1,
        100,
        needs=("selection", "tournament"),
    ).declare(4)
    best_k: int = Option(
        "count", "Best k", "Only this many of the best may breed.", 1, 1000, needs=("selection", "best")
    ).declare(10)
    crossover: str = Option(
        "choice", "Crossover", "How a child mixes its two parents' genes.", choices=CROSSOVERS
    ).declare("per_gene")
    mutation_kind: str = Option(
        "choice", "Mutation kind", "A wholly new gene, or a small change.", choices=MUTATIONS
    ).declare("replace")

    @property
    def elites(self) -> int:
        return max(1, round(self.elitism * self.population)) if self.elitism else 0
