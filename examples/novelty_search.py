"""Novelty search: reward a rocket for ending where few others do, and never mention the target.

smartrockets compare backtrack --plugin examples/novelty_search.py --vary fitness=distance,novelty --regrow
"""

from scipy.spatial import KDTree

from smartrockets import register

NEIGHBOURS = 15


@register.fitness("novelty")
def novelty(level, flights):
    nearest = range(1, min(NEIGHBOURS + 1, len(flights)) + 1)  # the first is the rocket itself
    distances, _ = KDTree(flights.end).query(flights.end, k=list(nearest))
    return distances.mean(axis=1) ** 2
