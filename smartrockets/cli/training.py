"""train and replay."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from smartrockets.cli import windows
from smartrockets.cli.flags import check_output, given_settings, resumed_run
from smartrockets.cli.output import aside, patient_interrupt, print_json, progress_bar, say
from smartrockets.errors import describe
from smartrockets.files import refuse_overwrite
from smartrockets.flight.pool import WorkerPool
from smartrockets.game.advice import advise
from smartrockets.level import load_level
from smartrockets.level.library import find_level
from smartrockets.settings import Settings
from smartrockets.store.runfile import load_run, read_summary, save_run
from smartrockets.store.saved_runs import Periodic
from smartrockets.training.run import Run

_SAVE_SECONDS = 5


def _opened(args: Namespace) -> Run:
    if args.resume:
        return resumed_run(args)
    level = load_level(args.level)
    return Run(level, level.opening_settings.changed(given_settings(args, Settings)), args.seed)


def _saver(args: Namespace) -> Callable[..., None]:
    if not args.save:
        return lambda run, now=False: None
    resumed = args.resume and args.save.exists() and args.save.samefile(args.resume)
    refuse_overwrite(args.save, args.force or resumed)
    if args.resume:
        summary = read_summary(args.resume)
        name, source = summary.name if resumed else "", summary.source
    else:
        name, source = "", str(find_level(args.level).resolve())
    return Periodic(lambda run: save_run(run, args.save, name, source), _SAVE_SECONDS)


def train(args: Namespace) -> None:
    run, save = _opened(args), _saver(args)
    run.pool = WorkerPool(args.workers)
    run.pool.expect(run.settings.population, args.generations)
    with patient_interrupt() as interrupted:
        with progress_bar(f"Seed {run.seed}", args.generations) as advance:
            for done in range(args.generations):
                if args.until_arrival and run.first_arrival:
                    break
                run.step()
                try:
                    save(run, now=not done)
                except OSError as error:
                    if not done:  # say so now, not after an hour of work that cannot be kept
                        raise
                    aside(f"Could not save, and will try again: {describe(error)}")
                advance(f"best {run.champion.time:.2f} s" if run.champion.arrived else "no arrival yet")
                if interrupted.is_set():
                    aside(f"Stopped after generation {run.generation:,}.")
                    break
        try:
            save(run, now=True)
        finally:
            _report(run, args.json)
    if args.save:
        aside(f"Saved to {args.save}")
    elif args.resume:
        aside(f"{args.resume} is unchanged; add --save to keep the new generations.")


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
    if advice:
        remedy = f" {advice.remedy}: {_flags(advice.changes)}" if advice.changes else ""
        (aside if as_json else say)(f"Stalled. {advice.reason}{remedy}")


def replay(args: Namespace) -> None:
    from smartrockets.picture.film import RUN_PICTURES

    run = load_run(args.run)
    if not args.out:
        windows.replay(run)
        return
    RUN_PICTURES[check_output(args.out, RUN_PICTURES, args.force)](run, args.out)
    say(f"Wrote {args.out}")
