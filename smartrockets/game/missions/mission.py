"""A mission being played: plan, launch, watch, and plan again."""

from typing import Literal

from smartrockets.flight import STEPS_PER_SECOND
from smartrockets.game.missions.judging import Judging
from smartrockets.game.missions.plan import Plan
from smartrockets.game.missions.watching import Watching
from smartrockets.game.playback_controls import PlaybackControls
from smartrockets.game.progress import Progress, Record
from smartrockets.game.stars import just_too_slow
from smartrockets.level import Level
from smartrockets.level.pieces import AnyPiece, Layout, Placed
from smartrockets.training.launching import Launch, require_mission
from smartrockets.training.run import Run
from smartrockets.training.stuck import Stuck, where_stuck

Phase = Literal["planning", "lift-off", "watching", "won"]
_SETTLED = 0.3
"""A layout left alone for so many seconds is judged ahead, so that its launch starts with no wait."""
_TRIES = 3
"""The answer is placed only for a player who has won, or has lost with so many layouts."""
_HURRY = 6
"""The speed at which a lift-off ends, once the verdict is in."""
_NUDGE = 60
"""In px."""


def _alike(one: AnyPiece, other: AnyPiece) -> bool:
    apart = abs(one.place - other.place) if isinstance(one, Placed) and isinstance(other, Placed) else 0
    return one.type == other.type and apart <= _NUDGE


class Mission:
    def __init__(self, progress: Progress, level: Level, key: str) -> None:
        """`key` is the one that the player's progress on the level is kept under."""
        self._progress, self._level, self._key = progress, level, key
        self.plan = Plan(level, progress.layout(key) or level.pieces)
        self.phase: Phase = "planning"
        self.controls = PlaybackControls()
        self.judging: Judging | None = None
        self.opening: Run | None = None
        """The generation that flies during lift-off."""
        self.opening_clock, self.skipping = 0.0, False
        self.watching: Watching | None = None
        self.last: Launch | None = None
        """The last launch whose verdict the player knows."""
        self.stuck: dict[int, Stuck] = {}
        """Where each of its seeds got stuck, of those that did."""
        self.record_before: Record | None = None
        """The player's record as it was before that launch."""
        self.hints_given = progress.hints_given(key)
        self._lost_with: set[Layout] = set()
        self._answer: Layout = ()
        self._kept, self._still_for = self.plan.pieces, 0.0

    @property
    def record(self) -> Record | None:
        return self._progress.get(self._key)

    def follow(self, level: Level, key: str) -> None:
        """Take in an edit of the mission. The pieces that still fit stay."""
        if level is self._level and key == self._key:
            return
        self.stop()
        if level.course() != self._level.course():
            self.last, self.stuck = None, {}
        self._level, self._key = level, key
        self.plan, self._kept = Plan(level, self.plan.pieces), ()

    def look_at(self, pieces: Layout) -> None:
        """Put a saved launch's pieces in place. The player's own stay on file, unless these are changed."""
        self.plan.recall(pieces)
        self._kept = self.plan.pieces

    def recall(self, launch: Launch) -> None:
        """Bring back the verdict of an earlier visit, if it was on this very level and these pieces."""
        if launch.level == self.plan.level:
            self._report(launch)

    def update(self, seconds: float) -> None:
        if self.phase == "planning":
            self._judge_ahead(seconds)
        elif self.phase == "lift-off" and self.judging:
            self._lift_off(self.judging, seconds)
        elif self.watching:
            self.watching.update(seconds)
            if self.watching.over:
                self.skip()

    def _lift_off(self, judging: Judging, seconds: float) -> None:
        """Until there is a verdict, the seeds' first generations fly one after another."""
        launch = judging.launch
        if self.opening and not (launch and self.skipping):
            if not self.controls.paused:
                self.opening_clock += seconds * STEPS_PER_SECOND * (_HURRY if launch else self.controls.speed)
            if self.opening_clock < self.opening.latest.flights.steps.max():
                return
        if launch:
            self.phase, self.opening, self.watching = "watching", None, Watching(launch, self.controls)
            if self.skipping:
                self.skip()
        elif judging.openings:
            self.opening, self.opening_clock = judging.openings[-1], 0.0

    def _judge_ahead(self, seconds: float) -> None:
        plan = self.plan
        if self.judging and self.judging.level != plan.level:
            self._forget_judging()
        self._still_for = self._still_for + seconds if plan.draft is None else 0
        if self._still_for >= _SETTLED:
            self._keep_layout()
            self.judging = self.judging or Judging(plan.level)

    def _forget_judging(self) -> None:
        if self.judging:
            self.judging.cancel()
        self.judging, self._still_for = None, 0

    def _keep_layout(self) -> None:
        if self.plan.pieces != self._kept and not self._is_the_answer(self.plan.pieces):
            self._kept = self.plan.pieces
            self._progress.keep_layout(self._key, self._kept)

    def launch(self) -> None:
        require_mission(self._level)
        self.stop()
        self.plan.cancel()
        self.plan.selected = None
        self._keep_layout()
        if self.judging is None or self.judging.level != self.plan.level:
            self._forget_judging()
            self.judging = Judging(self.plan.level)
        self.phase, self.skipping, self.controls.paused = "lift-off", False, False

    def skip(self) -> None:
        """Go straight to the verdict, as soon as there is one."""
        self.skipping = True
        if watching := self.watching:
            self._note(watching.launch)
            self.stop()
            self.phase = "won" if watching.launch.won else "planning"

    def stop(self) -> None:
        """Back to planning. A win that the player has seen is kept."""
        if watching := self.watching:
            if watching.best_time is not None:
                self._note(watching.launch)
            watching.close()
        self.phase, self.opening, self.watching = "planning", None, None

    def _note(self, launch: Launch) -> None:
        if launch is not self.last or not launch.won:
            self.record_before = self.record
        if not launch.won and launch.pieces:
            self._lost_with.add(launch.level.pieces)
        self._report(launch)
        self._progress.note_launch(self._key, launch, given=self.answer_flown)

    def _report(self, launch: Launch) -> None:
        runs = [attempt.run for attempt in launch.attempts]
        self.last, self.stuck = (
            launch,
            {run.seed: where_stuck(run) for run in runs if not run.champion.arrived},
        )

    @property
    def finding_out(self) -> Judging | None:
        """The launch whose verdict the player has skipped to, while it is still being flown."""
        return self.judging if self.phase == "lift-off" and self.skipping else None

    @property
    def too_slow(self) -> Launch | None:
        """The last launch, if it just missed the star for speed, which the player still lacks."""
        last, record = self.last, self.record
        return last if last and just_too_slow(last) and not (record and record.stars[2]) else None

    @property
    def hints(self) -> tuple[str, ...]:
        """All that the mission has, from a nudge to the answer."""
        level = self._level
        return level.hints or ((level.hint,) if level.hint else ())

    @property
    def tries_before_answer(self) -> int:
        return 0 if self.record else max(_TRIES - len(self._lost_with), 0)

    def place_answer(self) -> None:
        self.plan.recall(self._level.answer)
        self._answer = self.plan.pieces

    @property
    def answer_flown(self) -> bool:
        return self.last is not None and self._is_the_answer(self.last.level.pieces)

    def _is_the_answer(self, pieces: Layout) -> bool:
        """It was placed for the player in this visit, and these pieces are much the same."""
        answer = self._answer
        return 0 < len(answer) == len(pieces) and all(any(_alike(a, b) for b in pieces) for a in answer)

    def give_hint(self) -> None:
        self.hints_given = min(self.hints_given + 1, len(self.hints))
        self._progress.keep_hints_given(self._key, self.hints_given)

    def close(self) -> None:
        self.stop()
        self._keep_layout()
        self._forget_judging()
