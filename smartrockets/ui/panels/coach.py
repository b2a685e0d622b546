"""What the play screen says: trouble, the heat map's meaning, or a stall's remedy."""

from collections.abc import Callable
from functools import partial

from smartrockets.game.advice import Advice
from smartrockets.game.level_session import LevelSession
from smartrockets.picture import theme
from smartrockets.settings import Settings
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.panels.message import Message
from smartrockets.ui.widgets.banner import Action


def trouble_message(session: LevelSession) -> Message | None:
    """A level that is broken, or remembered settings that cost the stars."""
    if error := session.reloader.error:
        return Message(error, "The last good level flies on until the file is mended.", theme.BAD)
    if session.errors:
        detail = "The last good level flies on. Press E to mend it."
        return Message(str(session.errors[0]), detail, theme.BAD)
    if names := session.recalled_outside_lesson:
        labels = ", ".join(Settings.options()[name].label.lower() for name in names)
        text = "This run earns no stars: it has your settings from last time, which leave the lesson."
        actions = [
            Action("Back to the lesson", session.restart_within_lesson, keys.ACCEPT),
            Action("Keep mine", names.clear),
        ]
        return Message(text, f"Not part of this lesson: {labels}.", theme.WARNING, actions)
    return None


def ways_to_the_stars(session: LevelSession) -> list[Action]:
    """For a run that has lost one."""
    restart = Action("Restart for stars", session.restart_within_lesson)
    if earlier := session.way_back:
        back = Action(f"Back to generation {earlier.generation:,}", partial(session.go_back, earlier))
        return [back, restart]
    return [restart]


def hint_label(given: int, hints: int) -> str:
    """For the button that gives the next hint."""
    if given and given == hints - 1:
        return "Show the answer"
    return "Another hint" if given else "Give me a hint"


def heat_message(run: Run) -> Message:
    measure = "the route" if run.settings.route else "the straight line, walls or not"
    text = f"The warmer the colour, the fitter a rocket that ends there, as measured by {measure}."
    if run.world.goals.staged:
        detail = "It moves on with each checkpoint and key of the leader, or of the rocket that you inspect."
    else:
        detail = "A swarm gets stuck wherever every way out is cooler."
    return Message(text, f"{detail} H hides the map.")


def stall_message(
    run: Run, advice: Advice, choose: Callable[[Settings], None], open_settings: Action
) -> Message:
    level, stalled = run.level, f"Stalled. {advice.reason}"
    if level.hint and level.adjustable and level.settings and run.settings == level.opening_settings:
        # This is the failure that the lesson is about, and its hint knows the remedy best.
        return Message(level.hint, stalled, theme.WARNING, [open_settings], topic="stall", fleeting=True)
    remedied = run.settings.changed(advice.changes)
    if not advice.changes:
        actions = []
    elif level.outside_lesson(remedied):
        actions = [Action(f"{advice.remedy} (no stars)", partial(choose, remedied))]
    else:
        actions = [Action(advice.remedy, partial(choose, remedied), keys.ACCEPT)]
    detail = "The run is kept, whatever you change."
    return Message(stalled, detail, theme.WARNING, actions, topic="stall", fleeting=True)
