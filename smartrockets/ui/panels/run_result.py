"""The result of the run on show, kept up to date while it evolves."""

from smartrockets.game.background_run import BackgroundRun
from smartrockets.game.level_session import LevelSession
from smartrockets.game.progress import Record
from smartrockets.game.result import Result
from smartrockets.game.services import Services
from smartrockets.picture import theme
from smartrockets.training.run import Run
from smartrockets.ui.panels.result_card import ResultCard
from smartrockets.ui.panels.swarm import SwarmPanel
from smartrockets.ui.sound import Sounds


class RunResult:
    def __init__(self, services: Services, session: LevelSession, swarm: SwarmPanel, sounds: Sounds) -> None:
        self._services, self._session, self._swarm, self._sounds = services, session, swarm, sounds
        self.card: ResultCard | None = None
        """None until a rocket arrives."""
        self._run: BackgroundRun[Run] | None = None
        self._before: Record | None = None
        self._awaited = False
        """The run was seen before it arrived, as a continued one may not have been."""
        self._has_news = False

    def note_start(self) -> None:
        """Call this before the session's update, in which a run may replace the record that it is to beat."""
        if self._run is not self._session.background:
            self._run, self.card = self._session.background, None
            self._before = self._services.progress.get(self._session.memory.progress_key)

    def update(self) -> bool:
        """True when the card should open: after the first arrival's celebration, and at each new star."""
        self._has_news = (self._follow_run() or self._has_news) and self.card is not None
        due = self._has_news and not self._swarm.celebrating
        if due:
            self._has_news = False
        return due

    def _follow_run(self) -> bool:
        """True at the first arrival, and at each new star."""
        run = self._session.revealed
        if run is None or not run.champion.arrived:
            self.card, self._awaited = None, self._session.background.run is not None
            return False
        if self.card and self.card.result.run is run:
            return False
        if self.card is None and not self._awaited and self._before and self._before.is_only_of(run):
            self._before = None  # a continued run is not its own rival
        result = Result.of_run(run, self._before, self._session.last_try)
        if self.card is None:
            self.card = ResultCard(self._services.preferences, self._sounds, result)
            if self._awaited:
                self._swarm.celebrate(run.level)
            return True
        old, self.card.result = self.card.result, result
        if result.measures[0].is_record and not old.measures[0].is_record:
            self._swarm.celebrate(run.level, "New record!", theme.ELITE)
        return sum(result.stars) > sum(old.stars)
