"""What there is to say about a run: how it was bred, and which stars it has lost or can still win."""

import math

from smartrockets.errors import counted
from smartrockets.evolution import Origin
from smartrockets.game.stars import Stars, goals, missed, time_that_counts, why_no_stars
from smartrockets.level import Level
from smartrockets.settings import Settings
from smartrockets.training.run import Run

_AGAIN = "A new try gets all its flights back."


def flights_explained(level: Level) -> str:
    if level.par.flights is None:
        return ""
    return (
        f"Each rocket’s try is one flight. Arrive within {level.par.flights:,} flights for the second star."
    )


def allowance(level: Level) -> str:
    """What a lesson lets the player change."""
    if level.max_changes is None:
        return "This lesson"
    return f"This lesson: {counted(level.max_changes, 'change')} at a time"


def loss(run: Run, stars: Stars, debrief: str = "") -> str:
    """That a run cannot earn a star which the player lacks, with any `debrief` on why. Empty while it can."""
    gone = missed(run, stars)
    if not any(gone):
        return ""
    if reason := why_no_stars(run):
        return f"No stars: {reason}."
    par, onward = run.level.par, debrief or _AGAIN
    if gone[1] and gone[2]:
        return (
            f"Two stars are lost on this run: no arrival within {par.flights:,} flights, and no "
            f"fast one within {par.within:,}. {onward}"
        )
    if gone[1]:
        if run.champion.arrived and goals(run.level)[2] and not stars[2]:
            onward = f"{debrief} The third is still open.".strip()
        return f"The second star is lost on this run: no arrival within {par.flights:,} flights. {onward}"
    time = time_that_counts(run)
    best = "none arrived" if math.isinf(time) else f"the best was {time:.2f} s"
    why = f"in its first {par.within:,} flights {best}"
    return f"The third star is lost on this run: {why}. {onward}"


def next_step(run: Run, stars: Stars) -> str:
    """What there is still to go for, once a run has arrived and the player has those stars."""
    wanted = goals(run.level)
    if reason := why_no_stars(run):
        return f"No stars: {reason}."
    if verdict := loss(run, stars):
        return verdict
    if wanted[2] and not stars[2]:
        par = run.level.par
        mark = f"{par.time:g} s" if par.fuel is None else f"{par.fuel:g} s of fuel"
        if not run.settings.mutation and run.level.moves:
            return f"With no mutation, only better moves will beat {mark}."
        if par.within:
            return (
                f"Keep evolving: {max(par.within - run.tally.flights, 0):,} flights are left to beat {mark}."
            )
        return f"Keep evolving to beat {mark}."
    return run.level.moral or "Every star is yours."


def _newcomers(settings: Settings) -> str:
    if settings.controller == "genes":
        return "rockets with random genes"
    if settings.pilot:
        return f"variations of the pilot {settings.options()['pilot'].show(settings.pilot):.24}"
    return "pilots with random weights"


def narration(run: Run) -> str:
    """How the generation on show was made."""
    settings, brood = run.settings, run.latest.brood
    count, elites = len(brood.genomes), brood.elites
    blind = settings.controller == "genes"
    if settings.optimiser != "genetic":
        who = "rockets" if blind else "pilots"
        return f"{count:,} {who} sampled round a mean, which moves toward the best."
    if (brood.origins == Origin.NEW).all():
        return f"{count:,} {_newcomers(settings)}. Those that end nearest the target will be the parents."
    kept = {0: "None was copied", 1: "The best (gold) was copied"}.get(
        elites, f"The best {elites:,} (gold) were copied"
    )
    parents = "the niches" if settings.niches and blind else "the fittest"
    mutated = f"{settings.mutation * 100:.3g}% of {'genes' if blind else 'their weights'} mutated"
    varied = "tails regrown" if settings.regrow and blind else mutated
    return f"{kept}; {count - elites:,} were bred from {parents}, with {varied}."
