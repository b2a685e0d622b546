"""check, new and render."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from smartrockets.cli.flags import LEVEL, LEVELS, add_force, add_output, check_output, checked
from smartrockets.cli.output import aside, say
from smartrockets.errors import InputError, counted, printable
from smartrockets.evolution.algorithm import draw_seed, parse_seed
from smartrockets.evolution.options import Option
from smartrockets.files import check_destination
from smartrockets.level import LevelError, Problem, generate, load_level, sharing
from smartrockets.level.checks import find_warnings
from smartrockets.level.export import save_level
from smartrockets.level.library import find_pack, is_shared_text


def check_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("levels", metavar="LEVEL", nargs="+", help=LEVELS)


def check(args: Namespace) -> int:
    passed: dict[str, bool] = {}
    for name in args.levels:
        try:
            pack = find_pack(name)
        except LevelError as error:
            passed[name] = _report(error.source, error.problems)
            continue
        if pack:
            passed[name] = _report(str(pack.path), pack.problems)
        for level in map(str, pack.levels) if pack else [name]:
            if level not in passed:  # `check class/*.json` names each level, and then their pack.json
                passed[level] = _check_level(level)
    return 0 if all(passed.values()) else 1


def _report(source: str, problems: Sequence[Problem]) -> bool:
    """Print the problems. True if they are only warnings."""
    for problem in problems:
        label = "warning: " if problem.severity == "warning" else ""
        aside(f"{source}: {label}{problem}")
    return all(problem.severity == "warning" for problem in problems)


def _check_level(name: str) -> bool:
    try:
        level = load_level(name)
    except LevelError as error:
        return _report(error.source, error.problems)
    source = sharing.SOURCE if is_shared_text(name) else name
    if not _report(source, find_warnings(level)):
        return False
    say(f"{source}: ok ({level.name}: {counted(len(level.obstacles), 'obstacle')}, {level.genes} genes)")
    return True


def difficulty(text: str) -> int:
    scale = Option("count", "", "", 1, generate.MAX_DIFFICULTY)
    return generate.DIFFICULTIES.get(text.lower()) or scale.parse(text)


def new_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    kind = parser.add_mutually_exclusive_group()
    for name, generator in generate.KINDS.items():
        kind.add_argument(f"--{name}", dest="kind", action="store_const", const=name, help=generator.__doc__)
    parser.add_argument("--seed", type=checked(parse_seed), metavar="N", help="One seed gives one level.")
    text = "From 1 to 10, or easy, medium or hard (medium)."
    parser.add_argument("--difficulty", type=checked(difficulty), metavar="N", help=text)
    add_force(parser)


def new(args: Namespace) -> None:
    path = args.file
    if path.suffix.lower() not in (".json", ".jsonc", ".json5") and not path.is_dir():
        path = path.with_name(f"{path.name}.json")
    if args.kind:
        seed = draw_seed() if args.seed is None else args.seed
        level = generate.KINDS[args.kind](seed, args.difficulty or generate.DIFFICULTIES["medium"])
        level, made = level.but(settings={"preset": "pathfinder"}), f" from seed {seed}"
    elif args.seed is not None or args.difficulty:
        raise InputError("--seed and --difficulty need a kind of level, such as --maze")
    else:
        level, made = generate.starter(printable(path.stem)), ""
    check_destination(path, args.force)
    save_level(level, path)
    say(f'Wrote {path}{made}. Try: smartrockets play "{path}"')


def render_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL)
    add_output(parser, "FILE.png", required=True)


def render(args: Namespace) -> None:
    from smartrockets.picture.film import save_level_picture

    level = load_level(args.level)
    for path in args.out:
        check_output(path, [".png"], args.force)
        scale, (width, height) = save_level_picture(level, path), level.size
        scaled = "" if scale == 1 else f", the {width:g}x{height:g} level at {scale:.0%} of its size"
        say(f"Wrote {path}{scaled}")
