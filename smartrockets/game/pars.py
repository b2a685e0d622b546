"""Pars that a level's test runs have met."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from smartrockets.level.model import Par

_SLACK = 1.05
_FLIGHTS_SLACK = 1.25
"""The first arrival varies more from seed to seed than the best flight does."""


class Win(NamedTuple):
    """What one seed's run achieved."""

    generation: int
    flights: int
    """Both are of its first arrival."""
    time: float
    fuel: float
    """Both are of its best flight."""


def fair_pars(wins: Sequence[Win]) -> Par:
    """Round figures that every one of the runs met, with a little to spare."""
    flights = max(win.flights for win in wins) * _FLIGHTS_SLACK
    step = 10 ** max(int(math.log10(flights)) - 1, 0)  # two significant digits
    return Par(
        flights=math.ceil(flights / step) * step,
        time=math.ceil(max(win.time for win in wins) * _SLACK * 10) / 10,
        fuel=math.ceil(max(win.fuel for win in wins) * _SLACK * 10) / 10,
    )
