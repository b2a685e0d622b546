"""The coach of a level in play: its problem, its hints on request, a stall, and a star that is lost."""

from collections.abc import Callable, Sequence

from smartrockets.game.advice import Advice
from smartrockets.game.coach import flights_explained, loss, narration
from smartrockets.game.level_session import LevelSession
from smartrockets.game.stars import why_no_stars
from smartrockets.picture import theme
from smartrockets.training.changes import settings_flown
from smartrockets.training.run import Run
from smartrockets.ui.panels.coach import hint_label, stall_message, ways_to_the_stars
from smartrockets.ui.panels.message import Message
from smartrockets.ui.widgets.banner import Action

_NO_WORDS = "Watch them learn, or change how they evolve in the settings."


class LessonCoach:
    def __init__(self, session: LevelSession, open_settings: Callable[[], None]) -> None:
        self._session, self._open_settings = session, Action("Open settings", open_settings)
        self._hints_given = 0

    def message(self, advice: Advice | None, offers: Sequence[Action], beside_result: bool) -> Message:
        """`advice` is for a run that has stalled. The `offers` are shown while nothing is amiss.

        The result card explains a lost star itself, so `beside_result` the coach does not.
        """
        session = self._session
        level, run, known = session.level, session.background.run, session.revealed
        if advice and known and not self._is_the_players_to_solve(known):
            return stall_message(known, advice, session.choose, self._open_settings)
        given = level.hints[: self._hints_given]
        text = given[-1] if given else level.hint or level.description or _NO_WORDS
        actions = self._hint_actions()
        lost = loss(known, session.memory.stars) if known else ""
        if lost:
            actions += ways_to_the_stars(session)
        if lost and (earlier := session.way_back) and self._has_undone_it():
            text = "The settings are within the lesson again, but this swarm was bred outside it."
            detail = f"Go back to generation {earlier.generation:,}, before the change, to earn its stars."
            return Message(text, detail, theme.WARNING, ways_to_the_stars(session))
        if advice:
            detail = f"Stalled: they have stopped getting closer. {lost}".strip()
            if level.adjustable != ():
                actions.append(self._open_settings)
            return Message(text, detail, theme.WARNING, actions, topic=f"stalled: {text}", fleeting=True)
        if lost:
            return Message(text, "" if beside_result else lost, actions=actions, topic=f"lost: {text}")
        detail = f"{narration(run)} {flights_explained(level)}".strip() if run else "Getting ready…"
        return Message(text, detail, actions=[*actions, *offers])

    def _has_undone_it(self) -> bool:
        session, run = self._session, self._session.background.run
        if run is None or session.level.outside_lesson(session.settings):
            return False
        return any(map(session.level.outside_lesson, settings_flown(run.changes, run.generation)))

    def _is_the_players_to_solve(self, run: Run) -> bool:
        """Advice would give the answer away, or say less than the last hint does."""
        if not run.level.hints or why_no_stars(run):
            return False
        return self._hints_given < len(run.level.hints) or run.settings == run.level.opening_settings

    def _hint_actions(self) -> list[Action]:
        hints = len(self._session.level.hints)
        if self._hints_given >= hints:
            return []
        return [Action(hint_label(self._hints_given, hints), self._give_hint)]

    def _give_hint(self) -> None:
        self._hints_given += 1
