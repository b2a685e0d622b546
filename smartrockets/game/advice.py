"""Why a run has stalled, and what would get it going."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from smartrockets.evolution.settings import MAX_POPULATION
from smartrockets.fitness.scoring import route_in
from smartrockets.flight import STEPS_PER_SECOND, Outcome, World, fly_on, launch, path_of
from smartrockets.flight.goals import keys_in
from smartrockets.level import Level
from smartrockets.settings import MAX_GENES, PATHFINDER_SWITCHES, SENSES, USUAL_MUTATION, Settings
from smartrockets.training.run import Run

PATIENCE = 15
"""So many generations without progress are a stall."""
_PROGRESS = 0.03
"""Of the start's distance from the target."""
COLLAPSED = 0.2
"""Below this diversity, the rockets are all alike."""


@dataclass(frozen=True)
class Advice:
    reason: str
    remedy: str
    changes: dict[str, Any]
    """To the settings. Empty where only a change to the level can help."""


def stalled(run: Run, patience: int = PATIENCE) -> bool:
    """No rocket arrives, and lately none has come clearly closer than those before."""
    rows, marks = run.history.rows, run.history.marks
    since = rows[marks[-1][0] - 1 if marks else 0 :][-40 * PATIENCE :]
    if len(since) <= patience or run.champion.arrived:
        return False
    recent, earlier = since["best_fitness"][-patience:].max(), since["best_fitness"][:-patience].max()
    return bool(recent <= earlier * math.exp(_PROGRESS * run.settings.sharpness))


def advise(run: Run) -> Advice | None:
    """The likeliest cause of a stall, preferring one whose remedy keeps the run's stars."""
    if not stalled(run):
        return None
    if run.level.is_mission:
        return Advice("A mission is won by placing pieces: use `smartrockets launch --pieces`.", "", {})
    if run.level.moves and run.settings == run.level.opening_settings:
        what_next = "Be the breeder" if run.moves_left and run.moves_left > 0 else "Restart for new moves"
        return Advice(f"Evolution alone will not get out of this. {what_next}, or ask for a hint.", "", {})
    causes = [advice for advice in _causes(run) if _makes_a_difference(run.settings, advice)]
    allowed = (a for a in causes if not run.level.outside_lesson(run.settings.changed(a.changes)))
    return next(allowed, causes[0])


def _makes_a_difference(settings: Settings, advice: Advice) -> bool:
    changed = settings.changed(advice.changes)
    return not advice.changes or any(not changed.idle(name) for name in changed.differences(settings))


def _causes(run: Run) -> list[Advice]:
    settings, champion, length = run.settings, run.champion, run.controller.flight_genes
    pilots = settings.controller == "pilot"
    off = [name for name in (("route",) if pilots else PATHFINDER_SWITCHES) if not getattr(settings, name)]
    lesson = [name for name in off if name in (run.level.adjustable or ())]
    if len(lesson) == 2:  # Refinement ends no stall, so it is not named beside the switch that does
        lesson = [name for name in lesson if name != "refine"]
    pathfinder: dict[str, Any] = dict.fromkeys(lesson or off, True)
    if settings.optimiser != "genetic" and set(pathfinder) - {"route"}:
        pathfinder["optimiser"] = "genetic"
    labels = " and ".join(settings.options()[name].label.lower() for name in lesson)
    switch_on = f"Turn on {labels if 0 < len(lesson) < 3 else 'Pathfinder'}"
    if pilots:
        switch_on = "Turn on route fitness"
    collapsed = run.history.rows["diversity"][-1] < COLLAPSED
    stir = Advice(
        "Diversity has collapsed: the rockets are all alike, so crossover has nothing new to mix.",
        "More mutation, more elitism",
        {
            "mutation": max(0.05, min(2 * settings.mutation, 0.3)),
            "elitism": min(max(0.15, settings.elitism), 0.5),
        },
    )
    flight = fly_on(run.world, launch(run.world, champion.genes[None]))
    steps = np.array([max(champion.steps - STEPS_PER_SECOND, 0), champion.steps])
    stages = flight.stage_at(np.array([0, 0]), steps)
    to_go = run.fitness.distance(path_of(run.world, flight, 0)[steps], stages)
    closing_in = (
        champion.outcome == Outcome.TIMED_OUT and to_go[0] - to_go[1] > 0.25 * to_go[0] / run.flight_time
    )
    blocked = not settings.route and _blocked(run, champion.end, int(stages[-1]))
    causes = []
    if settings.route and math.isinf(route_in(run.world).length):
        causes.append(Advice(_why_no_route(run.world), "", {}))
    if pilots:
        causes += _pilots_lack(settings, run.level)
    if length == MAX_GENES and not blocked and (closing_in or _short_of_time(run)):
        reason = f"The flight time runs out, and {run.flight_time:g} s is the most there can be."
        if off:
            causes.append(Advice(f"{reason} They must fly faster.", switch_on, pathfinder))
        else:
            causes.append(Advice(f"{reason} Shorten the way, or give the rockets more thrust.", "", {}))
    if not settings.mutation and not collapsed:
        reason = "Mutation is off, so no new gene ever appears."
        causes.append(Advice(reason, "Turn on mutation", {"mutation": USUAL_MUTATION}))
    if collapsed and (not settings.mutation or settings.elitism > 0.5):
        causes.append(stir)
    if settings.elitism < 0.1 <= settings.mutation:
        reason = "Mutation breaks good genomes as fast as they appear, and too few elites keep them."
        causes.append(Advice(reason, "Keep 25% as elites", {"elitism": 0.25}))
    if not blocked and (reason := _missed_goal(run)):
        causes.append(Advice(reason, switch_on, pathfinder) if off else Advice(reason, "", {}))
    if length < MAX_GENES and not blocked and (closing_in or (not off and _short_of_time(run))):
        more = min(length * 2, MAX_GENES)
        causes.append(
            Advice("The flight time runs out before they get there.", f"{more} genes", {"genes": more})
        )
    if settings.x_weight < 1 and not settings.route:
        reason = "Staying level with the target counts for more than getting across to it."
        causes.append(Advice(reason, "Raise the x weight", {"x_weight": 4}))
    if blocked:
        reason = "The straight line leads into a wall, and going round scores worse at first."
        causes.append(Advice(reason, switch_on, pathfinder))
    if collapsed and settings.mutation < 0.3:
        causes.append(stir)
    if set(pathfinder) - {"refine"}:
        causes.append(Advice("Random changes are not finding the next turn.", switch_on, pathfinder))
    larger = min(settings.population * 4, MAX_POPULATION)
    changes = {"population": larger} if larger > settings.population else {}
    return [*causes, Advice("Too few rockets try something new.", f"{larger:,} rockets", changes)]


def _pilots_lack(settings: Settings, level: Level) -> list[Advice]:
    has_forces = any(level.gravity) or bool(level.fields)
    causes = [
        Advice(f"The pilots do not sense {sense}.", f"Turn on sense {sense}", {f"sense_{sense}": True})
        for sense in SENSES
        if sense not in settings.senses and (sense != "forces" or has_forces)
    ]
    if settings.mutation_kind == "replace" and settings.pilot and settings.mutation:
        reason = "A wholly new weight throws away what the pilot had learnt."
        causes.append(Advice(reason, "Nudge the weights", {"mutation_kind": "nudge"}))
    if not settings.pilot:
        causes.append(
            Advice("These pilots have never been to school.", "Begin again from ace", {"pilot": "ace"})
        )
    return causes


def _blocked(run: Run, end: complex, stage: int) -> bool:
    """Whether something stands between a flight's end and its next goal."""
    goals, ends = run.world.goals, np.array([end])
    goal = run.fitness.next_goal(ends, stage)
    away = ends - goals.centers[goal]
    rim = goals.centers[goal] + away / np.maximum(np.abs(away), 1e-9) * goals.reach[goal]
    return bool(run.world.shapes.without_target(keys_in(stage)).free_share(rim, ends)[0] < 0.999)


def _missed_goal(run: Run) -> str:
    if run.champion.too_fast:
        return f"They reach the target at {run.champion.end_speed:.0f} px/s, which is too fast to land."
    if run.champion.fuel_used >= run.world.goals.tank:
        return "The fuel runs out before they get there."
    return ""


def _short_of_time(run: Run) -> bool:
    return run.champion.time > 0.8 * run.flight_time


def _why_no_route(world: World) -> str:
    lattice, goals = route_in(world).lattice, world.goals
    if goals.door_keys and all(
        lattice.reaches(goal, goals.door_keys) for goal in (*range(goals.checkpoints), goals.target)
    ):
        return "A door bars the way, and no rocket can get to its key."
    return "No way to the target is wide enough for a rocket."
