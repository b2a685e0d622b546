"""The settings of a rocket run, and their presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from smartrockets.evolution import Breeding
from smartrockets.evolution.options import Option
from smartrockets.evolution.registry import Registry

MAX_GENES = 480
PATHFINDER_SWITCHES = ("route", "regrow", "niches", "refine")

CONTROLLERS = Registry[Any](genes="smartrockets.controllers.blind:BlindRockets")
OPTIMISERS = Registry[Any](
    genetic="smartrockets.optimisers.genetic:Genetic",
    cma="smartrockets.optimisers.cma:Cma",
)
FITNESSES = Registry[Any](distance="smartrockets.fitness.scoring:by_distance")


@dataclass(frozen=True)
class Settings(Breeding):
    """Make one by keyword, as in `Settings(mutation="5%")`, or with `Settings.preset("pathfinder")`."""

    genes: int = Option(
        "count", "Genes", "Four a second of flight; 0 is the level's own.", 0, MAX_GENES
    ).declare(0)
    x_weight: float = Option(
        "number", "X weight", "How much more across counts than up or down.", 0.01, 100
    ).declare(2.0)
    sharpness: float = Option(
        "number", "Sharpness", "How strongly a little closer is favoured.", 0.01, 1000
    ).declare(12.0)
    reward_speed: bool = Option("switch", "Reward speed", "Faster arrivals breed more often.").declare(True)
    route: bool = Option("switch", "Route fitness", "Measure the way round the obstacles.").declare(False)
    regrow: bool = Option("switch", "Regrow", "Keep what worked; mutate from near the crash.").declare(False)
    niches: bool = Option("switch", "Niches", "Keep the best rocket for each place reached.").declare(False)
    refine: bool = Option("switch", "Refinement", "Once one arrives, make its flight faster.").declare(False)
    controller: str = Option(
        "choice", "Controller", "What turns a genome into thrust.", choices=CONTROLLERS
    ).declare("genes")
    optimiser: str = Option(
        "choice", "Optimiser", "Breeding, or CMA-ES, which samples round a mean.", choices=OPTIMISERS
    ).declare("genetic")
    fitness: str = Option("choice", "Fitness", "How a flight is scored.", choices=FITNESSES).declare(
        "distance"
    )

    def scoring(self) -> tuple[object, ...]:
        """All that a genome's flight and score depend on. Where it changes, a run flies its swarm again."""
        names = "controller", "genes", "fitness", "x_weight", "sharpness", "reward_speed", "route"
        return tuple(getattr(self, name) for name in names)

    def idle(self, name: str) -> str:
        genetic = {*Breeding.options(), "regrow", "niches", "refine"} - {"population"}
        if self.optimiser != "genetic" and name in genetic:
            return "Only used with optimiser set to genetic."
        if self.regrow and name in ("mutation", "mutation_kind", "crossover"):
            return "Not used while Regrow does the mutating."
        if self.niches and name in ("selection", "tournament_size", "best_k", "sharpness", "reward_speed"):
            return "Not used while Niches picks the parents."
        if self.route and name == "x_weight":
            return "Not used with route fitness."
        return super().idle(name)

    @classmethod
    def presets(cls) -> Mapping[str, Self]:
        return {
            "classic": cls(),
            "big": cls(population=2000),
            "wild": cls(mutation=0.1, elitism=0.25),
            "pathfinder": cls(route=True, regrow=True, niches=True, refine=True),
        }
