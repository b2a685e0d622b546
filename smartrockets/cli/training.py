"""train and replay."""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from smartrockets.cli.flags import (
    add_force,
    add_json,
    add_level_or_run,
    add_output,
    add_settings,
    add_workers,
    check_output,
    count,
)
from smartrockets.cli.given import given_settings, resumed_run
from smartrockets.cli.output import aside, patient_interrupt, print_json, progress_bar, say
from smartrockets.errors import describe
from smartrockets.files import check_destination
from smartrockets.flight.pool import WorkerPool
from smartrockets.game.advice import advise
from smartrockets.game.stars import earned, goals, why_no_stars
from smartrockets.level import load_level
from smartrockets.level.library import file_of
from smartrockets.plugins.parts import used_by
from smartrockets.settings import Settings
from smartrockets.store.autosave import Periodic, lasting_path
from smartrockets.store.runfile import find_level_file, load_run, read_summary, save_run
from smartrockets.training.run import Run

_SAVE_SECONDS = 5
_WORTH_KEEPING = 2
"""A run that took this many seconds is saved, asked or not."""


def _opened(args: Namespace) -> Run:
    if args.resume:
        return resumed_run(args)
    level = load_level(args.level)
    return Run(level, level.opening_settings.changed(given_settings(args, Settings)), args.seed)


class _Saver:
    """Saves to --save. Without it, or where that fails, a run worth keeping goes among the saved runs."""

    def __init__(self, args: Namespace, run: Run) -> None:
        self._asked: Path | None = args.save
        self._spare = lasting_path(run)
        self._worth_keeping_at = time.monotonic() + (0 if args.resume else _WORTH_KEEPING)
        self._first_generation = run.generation
        self.path: Path | None = None
        """Where the latest save went."""
        in_place = bool(args.resume and args.save and args.save.exists() and args.save.samefile(args.resume))
        if args.save:
            check_destination(args.save, args.force or in_place)
        self._name = read_summary(args.resume).name if in_place else ""
        self._level_file = find_level_file(args.resume) if args.resume else file_of(args.level)

    def rescue(self, run: Run) -> None:
        """Save however little has been done, and say where."""
        self._worth_keeping_at = 0
        if run.generation:
            self(run)
        if self.path:
            aside(f"Generation {run.generation:,} is saved to {self.path}")

    def __call__(self, run: Run) -> None:
        if self._asked:
            paths = [self._asked, self._spare]
        elif time.monotonic() >= self._worth_keeping_at and run.generation > self._first_generation:
            paths = [self._spare]
        else:
            return
        for path in paths:
            try:
                self.path = None
                save_run(run, path, self._name, self._level_file)
                self.path = path
                return
            except OSError as error:
                aside(f"Could not save: {describe(error)}")


def _note_what_is_unused(args: Namespace, settings: Settings) -> None:
    for name in given_settings(args, Settings).keys() & settings.options().keys():
        if why := settings.idle(name):
            aside(f"Note: --{name.replace('_', '-')} makes no difference. {why}")
    if args.plugin and not used_by(settings):
        aside("Note: nothing from the plug-in is chosen. Add a flag such as --optimiser NAME.")


def train_arguments(parser: ArgumentParser) -> None:
    add_level_or_run(parser)
    parser.add_argument("--generations", type=count(), default=100, metavar="N", help="How many more (100).")
    parser.add_argument("--until-arrival", action="store_true", help="Stop early, at the first arrival.")
    parser.add_argument(
        "--save", type=Path, metavar="RUN", help="Where to save; by default, among your saved runs."
    )
    for add in (add_json, add_force, add_workers):
        add(parser)
    add_settings(parser, Settings())


def train(args: Namespace) -> int:
    run = _opened(args)
    saver = _Saver(args, run)
    _note_what_is_unused(args, run.settings)
    save = Periodic(saver, _SAVE_SECONDS)
    run.pool = WorkerPool(args.workers)
    with patient_interrupt() as interrupted:
        with progress_bar(f"Seed {run.seed}", args.generations) as advance:
            for done in range(args.generations):
                if args.until_arrival and run.first_arrival:
                    break
                try:
                    run.step()
                except BaseException:
                    saver.rescue(run)
                    raise
                save(run, now=done == 0 and args.save is not None)
                advance(f"best {run.champion.time:.2f} s" if run.champion.arrived else "no arrival yet")
                if interrupted.is_set():
                    aside(f"Stopped after generation {run.generation:,}.")
                    break
        save(run, now=True)
        _report(run, args.json)
    aside(f"Saved to {saver.path}" if saver.path else "Not saved: add --save FILE to keep a run.")
    return 1 if args.save and saver.path != args.save else 0


def _flags(changes: dict[str, Any]) -> str:
    options = Settings.options()
    values = {
        name: "" if value is True else f" {options[name].show(value)}" for name, value in changes.items()
    }
    return " ".join(f"--{name.replace('_', '-')}{value}" for name, value in values.items())


def _report(run: Run, as_json: bool) -> None:
    advice = advise(run)
    if as_json:
        print_json(run.report())
    else:
        tally, champion, first = run.tally, run.champion, run.first_arrival
        say(f"{run.level.name}, seed {run.seed}: {run.settings.describe(Settings()) or 'classic settings'}")
        say(f"Generations:    {run.generation:,} ({tally.flights:,} flights in {tally.seconds:.2f} s)")
        say(
            "First arrival:  "
            + (f"generation {first.generation:,}, {first.flights:,} flights" if first else "none")
        )
        where = "" if champion.arrived else f" at ({champion.end.real:.0f}, {champion.end.imag:.0f})"
        say(f"Champion:       {champion.outcome.words}{where} after {champion.time:.2f} s")
        if facts := champion.facts(run.level):
            say(f"Goals:          {', '.join(facts)}")
        offered = [(goal, won) for goal, won in zip(goals(run.level), earned(run)) if goal]
        if len(offered) > 1 and any(won for _, won in offered):
            say("Stars:          " + "; ".join(f"{goal}: {'yes' if won else 'no'}" for goal, won in offered))
    note = aside if as_json else say
    if why := why_no_stars(run):
        note(f"This run earns no stars: {why}.")
    if advice:
        remedy = f" {advice.remedy}: {_flags(advice.changes)}" if advice.changes else ""
        note(f"Stalled. {advice.reason}{remedy}")


def replay_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", type=Path, help="A run file.")
    add_output(parser, "FILE.gif|FILE.png")


def replay(args: Namespace) -> None:
    from smartrockets.cli import windows
    from smartrockets.picture.film import RUN_PICTURES

    run = load_run(args.run)
    if not args.out:
        windows.replay(run)
        return
    suffixes = [check_output(path, RUN_PICTURES, args.force) for path in args.out]
    for path, suffix in zip(args.out, suffixes):
        RUN_PICTURES[suffix](run, path)
        say(f"Wrote {path}")
