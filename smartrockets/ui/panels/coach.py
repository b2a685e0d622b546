"""The banners of the play screen: the hint, a stall's remedy, or the news of an arrival."""

from collections.abc import Callable, Sequence
from functools import partial

from smartrockets.game.advice import Advice
from smartrockets.game.coach import narration, next_step
from smartrockets.game.stars import Stars, earned, goals
from smartrockets.level import Level
from smartrockets.picture import theme
from smartrockets.settings import Settings
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.context import Ui
from smartrockets.ui.rect import Rect
from smartrockets.ui.widgets.banner import Action, banner


def hint_banner(ui: Ui, rect: Rect, level: Level, run: Run | None, actions: Sequence[Action]) -> None:
    text = level.hint or level.description or "Watch them learn, or change how they evolve in the settings."
    banner(ui, rect, text, narration(run) if run else "Getting ready…", actions=actions)


def outside_lesson_banner(ui: Ui, rect: Rect, names: Sequence[str], actions: Sequence[Action]) -> None:
    labels = ", ".join(Settings.options()[name].label.lower() for name in names)
    text = "This run earns no stars: it has your settings from last time, which leave the lesson."
    banner(ui, rect, text, f"Not part of this lesson: {labels}.", theme.WARNING, actions)


def heat_banner(ui: Ui, rect: Rect, run: Run) -> None:
    measure = "the route" if run.settings.route else "the straight line, walls or not"
    text = f"The warmer the colour, the fitter a rocket that ends there, as measured by {measure}."
    if run.world.goals.staged:
        detail = "It moves on with each checkpoint and key of the leader, or of the rocket that you inspect."
    else:
        detail = "A swarm gets stuck wherever every way out is cooler."
    banner(ui, rect, text, f"{detail} H hides the map.")


def stall_banner(
    ui: Ui, rect: Rect, run: Run, advice: Advice, choose: Callable[[Settings], None], open_settings: Action
) -> None:
    level, stalled = run.level, f"Stalled. {advice.reason}"
    if level.hint and level.adjustable and level.settings and run.settings == level.opening_settings:
        # This is the failure that the lesson is about, and its hint knows the remedy best.
        banner(ui, rect, level.hint, stalled, theme.WARNING, [open_settings])
        return
    remedied = run.settings.changed(advice.changes)
    if not advice.changes:
        actions = []
    elif level.outside_lesson(remedied):
        actions = [Action(f"{advice.remedy} (no stars)", partial(choose, remedied))]
    else:
        actions = [Action(advice.remedy, partial(choose, remedied), keys.ACCEPT)]
    banner(ui, rect, stalled, "The run is kept, whatever you change.", theme.WARNING, actions)


def arrival_banner(ui: Ui, rect: Rect, run: Run, stars: Stars, actions: Sequence[Action]) -> None:
    """`stars` are all that the player has on the level."""
    fuel = f" and {run.champion.fuel_used:.2f} s of fuel" if run.level.counts_fuel else ""
    text = f"Arrived! The champion takes {run.champion.time:.2f} s{fuel}."
    if any(earned(run)):
        text += f" You have {sum(stars)} of {sum(goal is not None for goal in goals(run.level))} stars."
    banner(ui, rect, text, next_step(run, stars), theme.GOOD, actions)
