"""What the coach says: trouble, the heat map's meaning, hints, a stall's remedy, and a star that is lost."""

from collections.abc import Callable, Sequence
from functools import partial

from smartrockets.compiled.library import PATHFINDER, is_loading
from smartrockets.game.advice import Advice, advise
from smartrockets.game.coach import flights_explained, loss, narration, next_step
from smartrockets.game.debrief import Debriefing
from smartrockets.game.level_session import LevelSession
from smartrockets.game.stars import earned, goals, why_no_stars
from smartrockets.game.tries import awaits_a_move, needs_another_try, summary
from smartrockets.memo import Memo
from smartrockets.picture import theme
from smartrockets.settings import Settings
from smartrockets.training.changes import settings_flown
from smartrockets.training.run import Run
from smartrockets.ui import keys
from smartrockets.ui.panels.message import Message
from smartrockets.ui.widgets.banner import Action

_NO_WORDS = "Watch them learn, or change how they evolve in the settings."
_WATCH = "The best of each generation breed the next. Turbo skips to the result."
_YOUR_MOVE = "They have stopped improving, and it is your move: press Breed (P)."
_NO_MOVES = "Your moves are made. Watch what comes of them, or restart for new ones."
_WON = "This lesson is won, with every star. Let them evolve on, or go to the next level."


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
        return Message(text, f"Beyond what this lesson allows: {labels}.", theme.WARNING, actions)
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


def _stall_message(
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


def _before_a_launch(session: LevelSession) -> str:
    if session.last_try:
        return f"Your last try, in amber, had {summary(session.last_try)}. Every try has the same luck."
    if session.level.moves:
        stars = "; ".join(goal.lower() for goal in goals(session.level) if goal)
        return f"Launch and Breed begin at generation 1. Stars: {stars}. A flight is one rocket’s try."
    if session.previewing:
        return "Above is where these settings lead. Launch begins at generation 1, and another try is free."
    return (
        "This is generation 1 with your settings. Nothing counts until you launch, and another try is free."
    )


class LessonCoach:
    def __init__(self, session: LevelSession, open_settings: Callable[[], None], try_again: Action) -> None:
        self._try_again, self._briefed = try_again, False
        self._session, self._open_settings = session, Action("Open settings", open_settings)
        self._advice, self._hints_given = Memo(advise), 0
        self._debriefing = Debriefing()

    @property
    def gave_the_answer(self) -> bool:
        return self._hints_given >= len(self._session.level.hints)

    def message(self, offers: Sequence[Action], beside_result: bool) -> Message:
        """The `offers` are shown while nothing is amiss.

        The result card tells of a lost star itself, so `beside_result` the coach only says why.
        """
        session = self._session
        level, run, known = session.level, session.background.run, session.revealed
        advice = self._advice(known) if known and known.settings == session.settings else None
        if advice and known and not self._is_the_players_to_solve(known):
            return _stall_message(known, advice, session.choose, self._open_settings)
        given = level.hints[: self._hints_given]
        text = problem = given[-1] if given else level.hint or level.description or _NO_WORDS
        if session.controls.held:
            self._briefed = True
            actions = [*self._hint_actions(), *([] if session.last_try else offers)]
            return Message(
                text, _before_a_launch(session), actions=actions, topic=f"ready: {text}", stays=True
            )
        goal = "" if session.memory.stars[1] else flights_explained(level)
        if self._briefed:  # the player has read the problem, and chosen to launch afresh
            offers, text, goal = (), text if given or level.moves else goal or _WATCH, ""
        if known and level.hints and all(earned(known)):
            # Under the question's topic, so that a card which was put away does not come back for this.
            moral = "" if beside_result else level.moral  # the result card has it too
            return Message(_WON, moral or narration(run or known), actions=offers, topic=problem)
        if known and not given and known.settings != level.opening_settings and all(earned(known)[:2]):
            text = f"That worked. {next_step(known, earned(known))}"  # the question has been answered
        elif level.moves and run and run.moves_left == 0 and not given:
            text = problem = _NO_MOVES
        actions = self._hint_actions()
        why = self._debriefing.of(known, session.memory.stars) if known else ""
        lost = loss(known, session.memory.stars, why) if known else ""
        if lost and known and level.is_lesson and not why_no_stars(known):
            actions.insert(0, self._try_again)  # a plain restart would fly the same run again
        else:
            barred = known and why_no_stars(known)
            # A run that earns no stars needs the way back to them, and the words need the room.
            actions = [] if lost and barred else actions + [self._open_settings] * bool(level.adjustable)
            actions += ways_to_the_stars(session) if lost else []
        if lost and (earlier := session.way_back) and self._has_undone_it():
            text = "The settings are within the lesson again, but this swarm was bred outside it."
            detail = f"Go back to generation {earlier.generation:,}, before the change, to earn its stars."
            return Message(text, detail, theme.WARNING, ways_to_the_stars(session))
        if level.adjustable and session.changed_midway and not all(session.memory.stars):
            restart = Action("Restart for stars", session.restart_within_lesson, keys.ACCEPT)
            detail = "Flights count from the first generation, so a change does most from the start."
            actions = [restart, *self._hint_actions()]
            return Message(problem, detail, theme.ACCENT, actions, topic=f"changed: {problem}", fleeting=True)
        if known and run and run.moves_left and awaits_a_move(known) and not lost:
            return Message(_YOUR_MOVE, problem, actions=actions, topic=f"move: {problem}", stays=True)
        if advice:
            stalled = (
                f"Stalled. {lost}" if why else f"Stalled: they have stopped getting closer. {lost}".strip()
            )
            if level.adjustable is None and self._try_again not in actions:
                actions.append(self._open_settings)
            return Message(
                stalled,
                problem,
                theme.WARNING,
                actions,
                topic=f"stalled{' and lost' if lost else ''}: {problem}",
                fleeting=not self._briefed,
            )
        if lost and beside_result:
            text, detail = (why, problem) if why else (problem, "")
            return Message(text, detail, actions=self._hint_actions(), topic=f"lost: {text}{detail}")
        if lost and known:
            color = theme.WARNING if needs_another_try(known, session.memory.stars) else None
            return Message(lost, problem, color, actions, stays=bool(why))
        detail = f"{narration(run)} {goal}".strip() if run else _why_no_run()
        # Its figures change with each generation, which must not bring back a card that was put away.
        waiting = level.tool == "bend" and bool(run and run.moves_left and not run.moves)  # for _YOUR_MOVE
        return Message(text, detail, actions=[*actions, *offers], topic=problem, stays=waiting)

    def _has_undone_it(self) -> bool:
        session, run = self._session, self._session.background.run
        if run is None or session.level.outside_lesson(session.settings):
            return False
        return any(map(session.level.outside_lesson, settings_flown(run.changes, run.generation)))

    def _is_the_players_to_solve(self, run: Run) -> bool:
        """Advice would give the answer away, or say less than the last hint does."""
        if not run.level.hints or why_no_stars(run):
            return False
        return not self.gave_the_answer or run.settings == run.level.opening_settings

    def _hint_actions(self) -> list[Action]:
        label = hint_label(self._hints_given, len(self._session.level.hints))
        return [] if self.gave_the_answer else [Action(label, self._give_hint)]

    def _give_hint(self) -> None:
        self._hints_given += 1


def _why_no_run() -> str:
    return PATHFINDER.notice if is_loading(PATHFINDER) else "Getting ready…"
