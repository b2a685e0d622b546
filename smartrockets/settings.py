"""The settings of a rocket run, and their presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from smartrockets.evolution import Breeding
from smartrockets.evolution.options import Option

MAX_GENES = 480
PATHFINDER_SWITCHES = ("route", "regrow", "niches", "refine")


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

    def idle(self, name: str) -> str:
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
