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

SENSES = ("walls", "movers", "goal", "speed", "forces", "trail")
"""A pilot's senses. Each has a switch among the settings, such as `sense_trail`."""
WHO_FLIES = "controller", "pilot", *(f"sense_{sense}" for sense in SENSES)
"""In the window a preset is about how they evolve, so it leaves these as they are."""

CONTROLLERS = Registry[Any](
    genes="smartrockets.controllers.blind:BlindRockets",
    pilot="smartrockets.controllers.pilot.controller:Pilots",
)
OPTIMISERS = Registry[Any](
    genetic="smartrockets.optimisers.genetic:Genetic",
    cma="smartrockets.optimisers.cma:Cma",
    es="smartrockets.optimisers.es:EvolutionStrategy",
)
FITNESSES = Registry[Any](distance="smartrockets.fitness.scoring:by_distance")


def _for_blind_rockets(label: str, text: str) -> Any:
    return Option("switch", label, text, needs=("controller", "genes")).declare(False)


def _sense(label: str, text: str) -> Any:
    return Option("switch", label, text, needs=("controller", "pilot")).declare(True)


@dataclass(frozen=True)
class Settings(Breeding):
    """Make one by keyword, as in `Settings(mutation="5%")`, or with `Settings.preset("pathfinder")`."""

    genes: int = Option(
        "count", "Genes", "Each is 0.25 s of flight. Auto (0) fits the level.", 0, MAX_GENES
    ).declare(0)
    x_weight: float = Option(
        "number", "X weight", "Fitness multiplies left-right distance by this.", 0.01, 100
    ).declare(2.0)
    sharpness: float = Option(
        "number", "Sharpness", "How strongly a little closer is favoured.", 0.01, 1000
    ).declare(12.0)
    reward_speed: bool = Option("switch", "Reward speed", "Faster arrivals breed more often.").declare(True)
    route: bool = Option("switch", "Route fitness", "Measure the way round the obstacles.").declare(False)
    regrow: bool = _for_blind_rockets("Regrow", "Keep what worked; mutate from near the crash.")
    niches: bool = _for_blind_rockets("Niches", "Keep the best rocket for each place reached.")
    refine: bool = _for_blind_rockets("Refinement", "Once one arrives, make its flight faster.")
    controller: str = Option(
        "choice", "Controller", "Blind genes, or a pilot that senses.", choices=CONTROLLERS
    ).declare("genes")
    optimiser: str = Option(
        "choice", "Optimiser", "Breeding, or sampling round a mean: cma or es.", choices=OPTIMISERS
    ).declare("genetic")
    fitness: str = Option("choice", "Fitness", "How a flight is scored.", choices=FITNESSES).declare(
        "distance"
    )
    spread: float = Option(
        "number", "Spread", "How far from the mean a sample lies.", 0.001, 10, needs=("optimiser", "es")
    ).declare(0.15)
    learning_rate: float = Option(
        "number", "Learning rate", "How far the mean moves each time.", 0, 100, needs=("optimiser", "es")
    ).declare(8.0)
    pilot: str = Option(
        "text", "Pilot", "The pilot that the first generation varies.", needs=("controller", "pilot")
    ).declare("")
    sense_walls: bool = _sense("Sense walls", "Pilots see how far they can fly each way.")
    sense_movers: bool = _sense("Sense movers", "Pilots see how the walls in sight move.")
    sense_goal: bool = _sense("Sense goal", "Pilots know which way the next goal lies.")
    sense_speed: bool = _sense("Sense speed", "Pilots feel their own velocity.")
    sense_forces: bool = _sense("Sense forces", "Pilots feel gravity and wind.")
    sense_trail: bool = _sense("Sense trail", "Pilots remember where they have been.")

    @property
    def senses(self) -> tuple[str, ...]:
        """Those that are switched on."""
        return tuple(sense for sense in SENSES if getattr(self, f"sense_{sense}"))

    def with_senses(self, senses: tuple[str, ...]) -> Self:
        return self.changed({f"sense_{sense}": sense in senses for sense in SENSES})

    def scoring(self) -> tuple[object, ...]:
        """All that a genome's flight and score depend on. Where it changes, a run flies its swarm again."""
        names = "controller", "genes", "fitness", "x_weight", "sharpness", "reward_speed", "route"
        senses = self.senses if self.controller == "pilot" else ()
        return *(getattr(self, name) for name in names), senses

    def idle(self, name: str) -> str:
        breeding = {*Breeding.options(), "regrow", "niches", "refine"} - {"population"}
        wheel = {"sharpness", "reward_speed"}
        picking = {"selection", "tournament_size", "best_k", *wheel}
        regrowing = self.regrow and self.controller == "genes"
        reasons = (
            (breeding | wheel, self.optimiser == "cma", "Not used by CMA-ES, which does not breed."),
            (breeding | wheel, self.optimiser == "es", "An evolution strategy (es) does not breed."),
            (breeding, self.optimiser != "genetic", "Only used with optimiser set to genetic."),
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
            ({"sense_movers"}, not self.sense_walls, "Not used while pilots see no walls."),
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


SCHOOL_SETTINGS = Settings(
    controller="pilot", optimiser="es", population=64, mutation=0.1, mutation_kind="nudge"
)
"""A school's defaults. The mutation is for a school that is switched to breeding."""
