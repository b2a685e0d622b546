"""Three more ways to breed rockets: regrowing, niches and refinement. Each works alone."""

from smartrockets.rockets.pathfinder.breeder import Pathfinder

__all__ = ["Pathfinder"]
