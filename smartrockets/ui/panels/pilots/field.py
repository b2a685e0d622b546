"""A stage on which a few known flights are flown together, over and over."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from smartrockets.flight import DT, Outcome
from smartrockets.level import Level
from smartrockets.picture import theme
from smartrockets.picture.rockets import Ghost
from smartrockets.picture.status import Status
from smartrockets.picture.theme import Color
from smartrockets.store.preferences import Preferences
from smartrockets.ui.context import Ui
from smartrockets.ui.panels.effects import Effects
from smartrockets.ui.panels.replay import replayed
from smartrockets.ui.panels.stage import Stage
from smartrockets.ui.rect import Rect
from smartrockets.ui.sound import Sounds

_ENDINGS = {Outcome.ARRIVED: (theme.TARGET, "arrival"), Outcome.CRASHED: (theme.FLAME, "crash")}


class FlightField:
    """It keeps the time, and marks each ending. The caller draws the rockets."""

    def __init__(self, preferences: Preferences, sounds: Sounds) -> None:
        self._preferences, self._sounds = preferences, sounds
        self.stage = Stage()
        self._effects = Effects(preferences, sounds, self.stage.camera)
        self.clock = 0.0
        self.ghosts: Sequence[Ghost] = []
        self._first_time = True

    def fly(self, ghosts: Sequence[Ghost]) -> None:
        """Start from the launch, unless these are the ones on show."""
        if list(ghosts) != self.ghosts:
            self.ghosts, self.clock, self._first_time = list(ghosts), 0, True

    def update(self, seconds: float) -> bool:
        """True where the flights have just begun again."""
        self._effects.update(seconds)
        if not self.ghosts:
            return False
        before, self.clock = (
            self.clock,
            replayed(self.clock, seconds, max(each.steps for each in self.ghosts)),
        )
        for ghost in self.ghosts:
            if before < ghost.steps <= self.clock and ghost.outcome in _ENDINGS:
                self._mark_ending(ghost)
        self._first_time &= self.clock >= before
        return self.clock < before

    def celebrate(self, level: Level, text: str, color: Color) -> None:
        """Not in a replay."""
        if self._first_time:
            self._effects.celebrate(level, text, color)

    def _mark_ending(self, ghost: Ghost) -> None:
        color, sound = _ENDINGS[ghost.outcome]
        if self._first_time:
            self._sounds.play(sound)
        if not self._preferences.reduced_motion:
            self._effects.sparks.burst(ghost.path[-1:], color, 50, 45 / self.stage.camera.scale)

    @property
    def has_seen_all(self) -> bool:
        """Every flight has been shown to its end."""
        return not self._first_time or all(self.clock >= ghost.steps for ghost in self.ghosts)

    def standing(self, ghost: Ghost) -> str:
        """It gives nothing away before the flight has ended."""
        return ghost.ending if self.clock >= ghost.steps else f"{self.clock * DT:.1f} s"

    @property
    def status(self) -> Status | None:
        """Goals and doors are shown as the first flight finds them."""
        return self.ghosts[0].status(self.clock) if self.ghosts else None

    @contextmanager
    def showing(self, ui: Ui, rect: Rect, level: Level) -> Iterator[None]:
        self.stage.steer(ui, rect)
        with self.stage.showing(
            ui, rect, level, self.clock * DT, self._preferences.reduced_motion, self.status
        ):
            yield
            self.stage.draw(ui, self._effects.sparks.marks())
        self._effects.show_callout(ui)
