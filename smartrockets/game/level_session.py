"""A level being played or edited. The play screen and the editor share one, and so share the swarm."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from smartrockets.arrays import Array
from smartrockets.controllers.pilot.hangar import load_pilot
from smartrockets.controllers.pilot.pilot import Pilot, Record
from smartrockets.editor import drafts
from smartrockets.editor.document import Document
from smartrockets.errors import describe
from smartrockets.evolution.algorithm import draw_seed
from smartrockets.game.advice import stalled
from smartrockets.game.autosaving import Autosaver
from smartrockets.game.background_run import BackgroundRun
from smartrockets.game.level_memory import LevelMemory
from smartrockets.game.pilots.roster import fresh_name
from smartrockets.game.playback_controls import PlaybackControls
from smartrockets.game.preview import Preview
from smartrockets.game.problems import rockets_in_background
from smartrockets.game.reloading import Reloader
from smartrockets.game.services import Services
from smartrockets.game.stars import why_no_stars
from smartrockets.game.tries import PATIENCE, why_turbo_stops
from smartrockets.level.checks import find_errors
from smartrockets.settings import Settings
from smartrockets.store.saved_runs import save_named
from smartrockets.training.changes import Move, NewSettings
from smartrockets.training.replay import regrow
from smartrockets.training.run import Run

LAUNCH_SPEED = 4
"""At which a try takes about as long to watch as a mission's launch."""


class Resumed(NamedTuple):
    run: Run
    path: Path


class LevelSession:
    """Keeps a run in step with a document, and with the settings that the player chooses."""

    def __init__(
        self,
        services: Services,
        document: Document,
        settings: Settings | None = None,
        seed: int | None = None,
        resumed: Resumed | None = None,
    ) -> None:
        """Without `settings`, those that the player last chose for this level are used."""
        self._services, self.document = services, document
        self._opened, self._checked = document.path, document.level
        self.errors = find_errors(document.level)
        """While the document has any, the rockets fly on in the last level that had none."""
        self.level = Document.blank().level if self.errors else document.level
        self.memory = LevelMemory(services, document, self.level)
        self.settings = settings or self.memory.recall_settings()
        self.recalled_outside_lesson = [] if settings else self.level.outside_lesson(self.settings)
        """Remembered settings that cost the run its stars, until the player has been told."""
        self.reloader = Reloader(document, services.notices)
        self.controls = PlaybackControls()
        self._played, self._waiting_since = False, 0
        self._noted: Run | None = None
        self.last_try: Run | None = None
        """The run before this one, as far as it flew on the settings that it began with."""
        self._this_try: Run | None = None
        self._preview: Preview | None = None
        seeds = (
            resumed and resumed.run.seed,
            seed,
            self.level.opening_seed,
            self.level.usual_seed,
            draw_seed(),
        )
        self.seed = next(each for each in seeds if each is not None)
        """Every restart keeps it unless it asks for another, so that a change is all that differs."""
        if resumed:
            self._start(lambda: resumed.run, resumed.path)
        else:
            self._start(partial(Run, self.level, self.settings, self.seed))
            self.controls.held = self.level.is_lesson and settings is None and seed is None
        self._keep_draft()  # so that a draft which was just recovered is this session's from the start

    def _start(self, make: Callable[[], Run], resumed_from: Path | None = None) -> None:
        self._within_rules: Run | None = None
        """The run as it last stood with none of its lesson's rules broken."""
        self._autosaver = Autosaver(self.document, self._services.notices, resumed_from)
        self.background = rockets_in_background(make, self._autosaver.save_if_due)
        self.controls.drive(self.background)

    def begin_play(self) -> None:
        """From now on the run is saved and earns stars. One that only flew in the editor does neither."""
        self._played = True

    @property
    def _counts(self) -> bool:
        return self._played and not self.controls.held

    def launch(self) -> None:
        """Set a lesson going. One with moves is hurried less, since the player has to step in."""
        self.controls.release()
        if self.controls.speed == 1:
            self.controls.speed = LAUNCH_SPEED / 2 if self.level.moves else LAUNCH_SPEED

    def get_ready(self) -> None:
        """Go back to before the launch, where nothing counts and each change begins the run afresh."""
        self.restart()
        self.controls.held = True

    @property
    def previewing(self) -> bool:
        """The lesson waits on its own settings, and shows what they lead to."""
        return self._played and self.controls.held and self.settings == self.level.opening_settings

    @property
    def on_show(self) -> BackgroundRun[Run]:
        return self._preview.background if self._preview and self.previewing else self.background

    def _update_preview(self, seconds: float) -> None:
        if self._preview and (self._preview.level is not self.level or self._preview.seed != self.seed):
            self._close_preview()
        if self.previewing:
            self._preview = self._preview or Preview(self.level, self.seed)
            self._preview.update(seconds)

    def _close_preview(self) -> None:
        if self._preview:
            self._services.jobs.track(self._preview.background.close())
        self._preview = None

    @property
    def revealed(self) -> Run | None:
        """The run as far as it has been shown. A new champion counts from the moment that it arrives."""
        run = self.background.run
        if self.controls.held:
            return None
        if run and run.champion.arrived and run.champion.steps <= self.background.clock:
            return run
        return self.background.known

    @cached_property
    def next_level(self) -> Path | None:
        """In the pack of the file that was opened, even once an edit has been saved as a copy."""
        return self._services.catalog.level_after(self._opened) if self._opened else None

    @property
    def flown(self) -> int:
        """The run's flights, with those that are in the air."""
        run = self.background.run
        return run.tally.flights if run and not self.controls.held else 0

    @property
    def changed_midway(self) -> bool:
        """The settings keep to the lesson, but the run has spent flights on others."""
        run = self.background.run
        return bool(
            run and run.first_settings != self.settings and not self.level.outside_lesson(self.settings)
        )

    @property
    def up_to_date(self) -> bool:
        """Whether `errors` and `level` take in the document's latest edit."""
        return self.document.level is self._checked

    def update(self, seconds: float) -> None:
        self.reloader.update(seconds)
        if not self.up_to_date:
            self._follow_document()
        self.controls.update(seconds)
        self._update_preview(seconds)
        self._give_up_waiting()
        self._explain_turbo()
        self._autosaver.enabled = self._counts
        self._autosaver.update(seconds, self.background)
        self._note_progress(known := self.revealed)
        self._note_try(known)
        if (run := self.background.run) and run is not self._within_rules and not why_no_stars(run):
            self._within_rules = run

    def _note_try(self, run: Run | None) -> None:
        if run and not any(isinstance(change, NewSettings) for change in run.changes):
            self._this_try = run

    def _explain_turbo(self) -> None:
        start, run = self.background.had_enough_since, self.background.run
        if start and run and not self.controls.fast_forward:
            self.background.had_enough_since = None
            if reason := why_turbo_stops(start, run):
                self._services.notices.tell(f"Turbo stopped: {reason}.")

    def _give_up_waiting(self) -> None:
        """Or "Until arrival" would run a swarm that is stuck for ever."""
        run = self.background.run
        if run is None or self.controls.fast_forward != "until":
            self._waiting_since = run.generation if run else 0
        elif run.generation >= self._waiting_since + PATIENCE and stalled(run, PATIENCE):
            self.controls.stop_fast_forward()
            self._waiting_since = run.generation
            self._services.notices.tell(
                f"Stopped: {PATIENCE} generations brought them no closer. Try changing something."
            )

    def hide_swarm(self, hidden: bool) -> None:
        """A hidden swarm flies nothing. It catches up with any edits when it is shown again."""
        if self.controls.hidden and not hidden:
            self.background.refresh()
        self.controls.hidden = hidden

    def choose(self, settings: Settings) -> None:
        """Settings that the player picked, from the next generation on."""
        if self.controls.held:
            self.settings = settings
            self.get_ready()
        elif self._needs_a_new_run(settings):
            self.settings = settings
            self.restart()
        else:
            self._apply(settings)
        self.memory.remember_settings(settings)

    def _needs_a_new_run(self, settings: Settings) -> bool:
        if settings.controller != self.settings.controller:
            # The old flights taught the new rockets nothing, and must not count against a lesson's par.
            return "controller" in (self.level.adjustable or ())
        # Only a first generation is made from the chosen pilot.
        return settings.controller == "pilot" and settings.pilot != self.settings.pilot

    def adopt(self, genome: Array) -> None:
        """Have the player's own flight join the population."""
        self.controls.release()
        self._note_progress(self.background.run)
        self.background.change_now(lambda run: run.adopt(genome))

    def keep_pilot(self, pilot: Pilot) -> None:
        """Put a pilot of this run in the hangar."""
        run, name = self.on_show.run, fresh_name()
        earlier = load_pilot(self.settings.pilot).record.flights if self.settings.pilot else 0
        record = Record(flights=earlier + (run.tally.flights if run else 0))
        self._services.roster.keep_anew(pilot.but(name=name, record=record))
        self._services.notices.tell(f"Kept as {name}. You will find it under Pilots on the title screen.")

    def make_move(self, move: Move) -> None:
        self.controls.release()
        self._note_progress(self.background.run)
        self.background.change_now(lambda run: run.apply(move))

    def restart(self, seed: int | None = None) -> None:
        self._stop()
        self.recalled_outside_lesson = []
        self.seed = self.seed if seed is None else seed
        if self._this_try:  # the record takes in the generation that is in the air, and so must the try
            self._note_try(self.background.run)
        tried, self._this_try = self._this_try, None
        if tried and (tried.generation > 1 or tried.first_arrival):
            self.last_try = tried.results()
        self._start(partial(Run, self.level, self.settings, self.seed))

    def restart_within_lesson(self) -> None:
        """With the lesson's seed, and only those of the player's settings that it allows."""
        held = self.controls.held
        self._return_to_lesson()
        self.restart(self.level.opening_seed)
        self.controls.held = held

    @property
    def way_back(self) -> Run | None:
        """For a run that has broken a rule, the last generation that had not, if it can be grown again."""
        run, earlier = self.background.run, self._within_rules
        if earlier is None or earlier is run or earlier.level != self.level:
            return None
        return None if earlier.unrecorded else earlier

    def go_back(self, earlier: Run) -> None:
        """Carry on from an earlier generation, within the lesson. The run as it stands is saved."""
        self._return_to_lesson()
        self._stop()
        self._start(partial(regrow, earlier))
        self._apply(self.settings)

    def _return_to_lesson(self) -> None:
        self.settings = self.level.with_own(self.settings, self.level.outside_lesson(self.settings))
        self.memory.remember_settings(self.settings)

    def save_now(self) -> None:
        self._autosaver.save_soon(self.background)

    def save_as(self, name: str) -> None:
        """Keep the run for good, under a name."""
        notices, level_file = self._services.notices, self.document.path

        def save(run: Run) -> None:
            with notices.reporting("warning"):
                notices.tell(f"Saved {save_named(run, name, level_file)}")

        self.controls.stop_fast_forward()
        self.background.read(save)

    def close(self) -> None:
        self._keep_draft()  # after an error, there may be an edit that no update has seen
        drafts.release(self.document)
        self._close_preview()
        self._stop()

    def _stop(self) -> None:
        self._autosaver.enabled = self._counts
        self._services.jobs.track(self.background.close(self._autosaver.save))
        run, stars = self.background.run, self.memory.stars
        self._note_progress(run)
        if run and any(self.memory.stars) and not any(stars):
            self._services.notices.tell(f"A rocket was about to arrive, so {run.level.name} counts as won.")

    def _note_progress(self, run: Run | None) -> None:
        if self._counts and run is not self._noted:
            self._noted = run
            self.memory.note_progress(run)

    def _apply(self, settings: Settings) -> None:
        self.settings, level = settings, self.level
        self.background.change_later(lambda run: run.change(level=level, settings=settings))

    def _keep_draft(self) -> None:
        try:
            drafts.keep(self.document)
        except OSError as error:
            self._services.notices.warn(f"Could not keep a safety copy of your edits: {describe(error)}")

    def _follow_document(self) -> None:
        self._checked = level = self.document.level
        self.errors = find_errors(level)
        self._keep_draft()
        if self.errors:
            return
        self._note_progress(self.background.run)
        self.last_try = self._this_try = None
        chosen = self.settings.differences(self.level.opening_settings)
        settings = level.opening_settings.changed(chosen)
        new_seed = level.opening_seed not in (None, self.level.opening_seed)
        self.level, self.memory = level, LevelMemory(self._services, self.document, level)
        if new_seed:  # a seed can only take effect from the first generation
            self.settings = settings
            self.restart(level.opening_seed)
            self._services.notices.tell(f"Restarted with the level's new seed, {level.opening_seed}")
        else:
            self._apply(settings)
            if not self.controls.hidden:
                self.background.refresh()
