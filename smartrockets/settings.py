"""The settings of a rocket run, and their presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from smartrockets.evolution import Breeding
from smartrockets.evolution.options import Option
from smartrockets.evolution.registry import Registry

MAX_GENES = 480
USUAL_MUTATION = Breeding.mutation
"""At this rate, regrowing and refining reach every child that they can."""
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
        breeding = {*Breeding.options(), "regrow", "niches", "refine"} - {"population"}
        wheel = {"sharpness", "reward_speed"}
        picking = {"selection", "tournament_size", "best_k", *wheel}
        regrowing = self.regrow and self.controller == "genes"
        reasons = (
            (breeding | wheel, self.optimiser == "cma", "Not used by CMA-ES, which does not breed."),
            (breeding, self.optimiser != "genetic", "Only used with optimiser set to genetic."),
            ({"regrow", "niches", "refine"}, self.controller != "genes", "Only used for blind rockets."),
            (
                (breeding | wheel) - {"elitism", "regrow"},
                self.elites == self.population,
                "Not used while every rocket is an elite.",
            ),
            ({"mutation_kind", "refine"}, not self.mutation, "Not used while mutation is off."),
            (
                {"mutation_kind"},
                regrowing and self.mutation <= USUAL_MUTATION,
                f"Regrow does all the mutating up to {USUAL_MUTATION:.0%}.",
            ),
            (
                {"crossover"},
                regrowing and self.mutation >= USUAL_MUTATION,
                "Not used while Regrow makes every child.",
            ),
            (picking, self.niches and self.controller == "genes", "Not used while Niches picks the parents."),
            (wheel, self.selection in ("tournament", "best"), "Only the roulette wheel uses it."),
            ({"x_weight"}, self.route, "Not used with route fitness."),
        )
        return next((why for names, holds, why in reasons if holds and name in names), super().idle(name))

    @classmethod
    def presets(cls) -> Mapping[str, Self]:
        return {
            "classic": cls(),
            "big": cls(population=2000),
            "wild": cls(mutation=0.1, elitism=0.25),
            "pathfinder": cls(route=True, regrow=True, niches=True, refine=True),
        }
