"""Rank selection: a parent's chance follows its place in the ranking, however large its lead.

smartrockets compare cup --plugin examples/rank_selection.py --vary selection=roulette,rank
"""

import numpy as np

from smartrockets import register

PRESSURE = 6


@register.selection("rank")
def rank(fitness, count, rng):
    places = np.argsort(np.argsort(fitness)) + 1.0  # 1 for the worst
    chances = places**PRESSURE
    return rng.choice(len(fitness), size=count, p=chances / chances.sum())
