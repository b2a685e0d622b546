"""Which of two runs on one seed did better."""

from collections.abc import Sequence
from typing import NamedTuple

from smartrockets.training.run import Run

SIDES = "Left", "Right"
MOST_GENERATIONS, AFTER_ARRIVING = 100, 10
_SAME_TIME = 0.01
"""Times within this share of each other are a draw."""


class Verdict(NamedTuple):
    winner: int | None
    text: str
    figures: str = ""
    """Each side's, where both arrived."""


def decided(runs: Sequence[Run]) -> bool:
    """Both have arrived and had a while to improve, or one has had long enough to."""
    arrivals = [run.first_arrival.generation for run in runs if run.first_arrival]
    generation = runs[0].generation
    settled = len(arrivals) == len(runs) and generation >= max(arrivals) + AFTER_ARRIVING
    return settled or generation >= MOST_GENERATIONS


def verdict(runs: Sequence[Run]) -> Verdict:
    """By flights to the first arrival, which is fair between populations of any size, and by best time."""
    flights = {side: run.first_arrival.flights for side, run in enumerate(runs) if run.first_arrival}
    if not flights:
        return Verdict(None, f"No winner: neither arrived in {runs[0].generation:,} generations.")
    sooner = min(flights, key=flights.__getitem__)
    if len(flights) == 1:
        return Verdict(sooner, f"{SIDES[sooner]} wins: only it arrived, after {flights[sooner]:,} flights.")
    times = [run.champion.time for run in runs]
    faster, leads = times.index(min(times)), {}
    if flights[0] != flights[1]:
        leads["arrived sooner"] = sooner
    if max(times) > min(times) * (1 + _SAME_TIME):
        leads["flies faster"] = faster
    winners = set(leads.values())
    figures = " ".join(f"{SIDES[side]}: {flights[side]:,} flights, {times[side]:.2f} s." for side in flights)
    if not winners:
        return Verdict(None, "A draw: they arrived together, and fly as fast as each other.", figures)
    if len(winners) == 2:
        each_lead = [f"{SIDES[side]} {lead}" for lead, side in leads.items()]
        return Verdict(None, f"A split: {', but '.join(each_lead)}.", figures)
    winner = winners.pop()
    return Verdict(winner, f"{SIDES[winner]} wins: it {' and '.join(leads)}.", figures)
