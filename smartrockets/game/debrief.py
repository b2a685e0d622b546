"""Why a try lost a star: what its own flights show, beside those of a run in which nothing was changed.

It tells what happened and never what to change, which is for the hints.
"""

import math
from typing import NamedTuple, Self

import numpy as np

from smartrockets.arrays import Array
from smartrockets.errors import counted
from smartrockets.fitness import Fitness
from smartrockets.flight import Outcome, fly_on, launch
from smartrockets.game.advice import COLLAPSED
from smartrockets.game.latest import Latest
from smartrockets.game.stars import Stars, missed, time_that_counts, why_no_stars
from smartrockets.settings import Settings
from smartrockets.training.champions import Champion
from smartrockets.training.changes import NewSettings
from smartrockets.training.run import Run

_MOST_FLIGHTS = 30_000
"""A run with no change is not flown for longer, for the sake of a comparison."""
_FEW_GENERATIONS = 20
_SAME_PLACE = 60
"""In px."""
_CLEARLY = 0.1
"""A smaller share of the way, or of the flights, is no difference to speak of."""
_GAIN = 0.02
"""Nor is a smaller share of the way, or of a time, a gain."""
_SCORES = "Your change scores flights differently, but makes new ones as before."
_PARENTS = "Your change picks other parents, but makes their children as before."
_EFFECTS = {
    "route": (_SCORES, _SCORES),
    "x_weight": (_SCORES, _SCORES),
    "selection": (_PARENTS, _PARENTS),
    "sharpness": (_PARENTS, _PARENTS),
    "population": (
        "Fewer rockets get more generations from their flights, but try less in each.",
        "More rockets try more at once, but get fewer generations from their flights.",
    ),
    "elitism": (
        "Fewer elites leave room for more children, but keep less of what worked.",
        "More elites keep more of what worked, but leave room for fewer children.",
    ),
    "mutation": (
        "Less mutation keeps more of each parent, but tries less.",
        "More mutation tries more, but keeps less of each parent.",
    ),
    "crossover": ("Crossover only mixes the genes that the parents already have.",) * 2,
    "mutation_kind": ("Your change alters how far a gene mutates, but not how often.",) * 2,
    "regrow": ("", "Regrow tries new endings, but parents are chosen as before."),
    "niches": ("", "Niches share the children among the places reached, so the leader gets fewer."),
}
"""Of less of a setting, and of more."""


class _Span(NamedTuple):
    """The generations of a run that fit into a star's flights."""

    run: Run
    flights: int
    rows: Array

    @classmethod
    def of(cls, run: Run, flights: int) -> Self:
        rows = run.history.rows
        return cls(run, flights, rows[rows["population"].cumsum() <= flights])

    @property
    def arrived(self) -> bool:
        return self.run.first_arrival is not None and self.run.first_arrival.flights <= self.flights

    @property
    def best(self) -> Champion:
        champions = self.run.champions
        return next((each for each in champions[::-1] if each.generation <= len(self.rows)), champions[0])

    @property
    def last_gain(self) -> int:
        """The generation after which the best flight got no clearly better."""
        if self.arrived:
            times = self.rows["best_cost"]
            return int(np.argmax(times <= np.fmin.reduce(times, initial=math.inf) * (1 + _GAIN))) + 1
        least = self.best.rank - _GAIN * self.run.settings.sharpness
        return next(each.generation for each in self.run.champions if each.rank >= least)

    @property
    def stuck(self) -> bool:
        return self.last_gain <= len(self.rows) / 2 and len(self.rows) - self.last_gain >= 5


def debrief(run: Run, flights: int) -> str:
    """For a run that has missed the star with that deadline. Empty where there is nothing fair to say.

    It flies the run with no change, so it is not for the window's thread.
    """
    level, settings = run.level, run.settings
    by_distance = settings.fitness == Settings.fitness  # what a plug-in's scores mean is not known
    if not by_distance or any(isinstance(change, NewSettings) for change in run.changes):
        return ""
    span = _Span.of(run, flights)
    if not len(span.rows):
        return f"One generation of {settings.population:,} already takes more than {flights:,} flights."
    changed = level.changes_spent(settings) or list(settings.differences(level.opening_settings))
    nothing, symptom = "no move" if level.moves else "no change", _symptom(span)
    if not changed and not any(move.after <= len(span.rows) for move in run.moves):
        return f"You made {nothing}{' in time' if run.moves else ''}. {symptom}."
    if wasted := _wasted(span, changed):  # so any difference from a run with no change is chance
        return f"{wasted} {symptom}."
    outcome = "; ".join(filter(None, [symptom, _comparison(span, f"with {nothing}")]))
    return f"{_effect(span, changed)} {outcome}.".strip()


def _wasted(span: _Span, changed: list[str]) -> str:
    """A change that had no chance to act."""
    settings = span.run.settings
    waiting = {"reward_speed"}
    if not settings.niches and not span.run.level.counts_fuel:  # with either, it also refines near misses
        waiting.add("refine")
    for name in changed:
        label = settings.options()[name].label
        if why := settings.idle(name):
            return f"{label} did nothing: {why[0].lower()}{why[1:]}"
        if name in waiting and not span.arrived:
            return f"{label} acts only after an arrival, so it cannot bring one sooner."
    return ""


def _effect(span: _Span, changed: list[str]) -> str:
    """What a change gives and what it does not. Of several, none can be singled out."""
    new, old, generations = span.run.settings, span.run.level.opening_settings, len(span.rows)
    if len(changed) != 1 or generations == 1:
        return ""
    name = changed[0]
    if name == "genes":
        return f"These genes last for {span.run.flight_time:g} s of flight."
    if new.population > old.population and generations > _FEW_GENERATIONS:  # they had generations enough
        return ""
    if name in ("route", "x_weight") and new.niches and new.regrow:  # its dashes steer by the score
        return ""
    less, more = _EFFECTS.get(name, ("", ""))
    return more if getattr(new, name) > getattr(old, name) else less


def _symptom(span: _Span) -> str:
    """How evolution stood at the deadline."""
    run, best, rows, generations = span.run, span.best, span.rows, len(span.rows)
    lately = f"from generation {span.last_gain:,} to the star's limit at {generations:,}"
    if span.arrived and run.first_arrival:
        if span.stuck:
            return f"They got hardly any faster {lately}"
        left = max(generations - run.first_arrival.generation, 0)
        return f"The first arrival left {counted(left, 'generation')} in which to get faster"
    if generations == 1:
        return "Only the first generation flew in time, so breeding could not help"
    if best.too_fast:
        return f"After {generations:,} generations the best flight met the pad too fast to land"
    fitness = rows["best_fitness"]
    setbacks = np.count_nonzero(fitness[1:] < fitness[:-1] * math.exp(-_GAIN * run.settings.sharpness))
    if setbacks >= max(generations / 4, 2):
        return f"Gains were not kept, as the best got worse in {setbacks:,} of {generations:,} generations"
    new, old = run.settings, run.level.opening_settings
    if new.population > old.population and generations <= _FEW_GENERATIONS and not span.stuck:
        return (
            f"With {new.population:,} rockets, {span.flights:,} flights made only {generations} generations"
        )
    alike = rows["diversity"] < COLLAPSED
    # Pilots that begin from one parent are alike from the start, and none the worse for it.
    if new.controller == "genes" and alike.mean() > 0.5:
        return f"The rockets were nearly all alike by generation {alike.argmax() + 1:,}"
    # Most flights that miss run out of time, which would seem to blame the genes.
    ending = "fell short" if new.genes == old.genes else "ran out of time"
    if best.outcome == Outcome.CRASHED:
        ending = "crashed"
    if span.stuck:
        return f"The best flight {ending}, and hardly improved {lately}"
    return f"After {generations:,} generations the best flight still {ending}"


def _comparison(span: _Span, unchanged: str) -> str:
    run, first = span.run, span.run.first_arrival
    flights = max(span.flights, first.flights if first else 0)
    if flights > _MOST_FLIGHTS:
        return ""
    plain = Run(run.level, run.level.opening_settings, run.seed, workers=1)
    while plain.tally.flights < flights * (1 + _CLEARLY):
        plain.step()
    if span.arrived:
        return _compare_times(time_that_counts(run), time_that_counts(plain), unchanged)
    before = plain.first_arrival.flights if plain.first_arrival else math.inf
    if first:
        arrived = f"they arrived after {first.flights:,} flights"
        if before >= first.flights * (1 + _CLEARLY):
            return f"{arrived}, sooner than {unchanged} but not soon enough"
        return f"{arrived}, against {before:,} {unchanged}"
    if before <= run.tally.flights:
        return f"{unchanged} they arrive sooner, after {before:,} flights"
    return _compare_places(span.best, _Span.of(plain, flights), unchanged)


def _compare_times(time: float, before: float, unchanged: str) -> str:
    if math.isinf(before):
        return f"still, {unchanged} none arrives by then"
    if time < before * (1 - _GAIN):
        return f"they beat the {before:.2f} s {unchanged}, but not by enough"
    return f"{unchanged} the best is {before:.2f} s"


def _compare_places(best: Champion, plain: _Span, unchanged: str) -> str:
    """Along the route, whatever the two runs were scored by."""
    world, other = plain.run.world, plain.best
    by_route = Fitness(world, Settings(route=True))
    flights = (fly_on(world, launch(world, each.genes[None])) for each in (best, other))
    left, left_before = (by_route.remaining(each.last, each.stage).item() for each in flights)
    if left < left_before - _CLEARLY:
        return f"they got further than {unchanged}"
    if left > left_before + _CLEARLY:
        return f"they got less far than {unchanged}"
    if abs(best.end - other.end) <= _SAME_PLACE:
        return f"they ended in much the same place as {unchanged}"
    return f"they got about as far as {unchanged}"


class Debriefing:
    """Works a debrief out in the background: once for each star that a try loses, and again if it arrives."""

    def __init__(self) -> None:
        self._latest = Latest(debrief)
        self._about: tuple[object, ...] = ()
        self._run: Run | None = None

    def of(self, run: Run, owned: Stars) -> str:
        """Call it in each frame. Empty until it is ready, and where no star that the player lacks is lost."""
        par, (_, soon, fast) = run.level.par, missed(run, owned)
        flights = par.flights if soon else par.within if fast else None
        if not flights or not run.level.is_lesson or why_no_stars(run):
            return ""
        about = run.level, run.first_settings, run.seed, run.changes, run.first_arrival, flights
        if about != self._about:
            self._about, self._run = about, run.results()
        return self._latest.ask(self._run, flights) or ""
