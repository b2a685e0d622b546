"""compare."""

import math
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from smartrockets.cli.flags import check_output, given_settings
from smartrockets.cli.output import aside, progress_bar, say, termination_as_interrupt
from smartrockets.errors import InputError, describe
from smartrockets.evolution.options import setting_name
from smartrockets.level import load_level
from smartrockets.settings import Settings
from smartrockets.training import compare as experiment
from smartrockets.training.compare import Variant


def _varied(texts: list[str]) -> dict[str, list[str]]:
    vary: dict[str, list[str]] = {}
    for text in texts:
        name, _, listed = text.partition("=")
        if not (values := [value.strip() for value in listed.split(",") if value.strip()]):
            raise InputError(f"--vary {text}: expected a setting and its values, as in elitism=0,5%")
        name = setting_name(name.lstrip("-"))
        distinct = {Settings().changed({name: value}): value for value in vary.get(name, []) + values}
        vary[name] = list(distinct.values())
    return vary


def compare(args: Namespace) -> int:
    level, vary = load_level(args.level), _varied(args.vary)
    outputs = {path: check_output(path, (".png", ".csv"), args.force) for path in args.out}
    first = 1 if args.seed is None else args.seed
    runs, status = math.prod(map(len, vary.values())) * args.seeds, 0
    try:
        with termination_as_interrupt(), progress_bar(level.name, runs) as advance:
            variants = experiment.compare(
                level,
                vary,
                range(first, first + args.seeds),
                given=given_settings(args, Settings),
                generations=args.generations,
                workers=args.workers,
                progress=advance,
            )
    except experiment.Interrupted as stop:
        variants = stop.variants
        if not variants:
            raise
        aside(f"Stopped after {sum(len(variant.trials) for variant in variants):,} of {runs:,} runs.")
    say(
        f"{level.name}: seeds {first} to {variants[0].trials[-1].seed}, {args.generations:,} generations each"
    )
    _print_table(variants, args.generations)
    for path, suffix in outputs.items():
        try:
            _write(variants, level.name, path, suffix)
            say(f"Wrote {path}")
        except OSError as error:
            aside(f"smartrockets: {describe(error)}")
            status = 1
    return status


def _write(variants: Sequence[Variant], title: str, path: Path, suffix: str) -> None:
    if suffix == ".csv":
        from smartrockets.store.tables import write_comparison

        write_comparison(variants, path)
    else:
        from smartrockets.picture.curves import save_curves

        save_curves(variants, title, path)


def _print_table(variants: Sequence[Variant], generations: int) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    headings = "solved", "first arrival", "middle half", "median time", "best time"
    table = Table(*variants[0].choices, *headings, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for variant in variants:
        low, median, high = (
            f"{g:g}" if g < math.inf else f">{generations}" for g in variant.first_arrivals()
        )
        times = experiment.quartiles(variant.best_times())[1], min(variant.best_times())
        share = f"{variant.solved}/{len(variant.trials)} ({variant.solved / len(variant.trials):.0%})"
        shown = (f"{time:.2f} s" if time < math.inf else "none" for time in times)
        table.add_row(*variant.choices.values(), share, median, f"{low} to {high}", *shown)
    console = Console(highlight=False)
    console.width = console.width if console.is_terminal else 200
    console.print(table)
    say("First arrival is the median generation. An unsolved run counts as later and slower than any other.")
