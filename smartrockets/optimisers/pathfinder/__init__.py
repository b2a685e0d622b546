"""Three more ways to breed rockets: regrowing, niches and refinement. Each works alone."""

from smartrockets.optimisers.pathfinder.breeder import Pathfinder

__all__ = ["Pathfinder"]
