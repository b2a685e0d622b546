"""How good a flight was: the measures of distance, and the scores made from them."""

from smartrockets.fitness.scoring import Fitness

__all__ = ["Fitness"]
