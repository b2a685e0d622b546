"""list, pack and share."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from smartrockets.cli.flags import LEVEL, LEVELS, add_force, add_json
from smartrockets.cli.output import aside, print_json, say
from smartrockets.errors import InputError, counted
from smartrockets.files import check_destination
from smartrockets.level import LevelError, library, sharing
from smartrockets.level.export import export_pack
from smartrockets.level.pack import Pack
from smartrockets.level.reader import read_level


def _pack(name: str) -> Pack:
    if pack := library.find_pack(name):
        return pack
    raise InputError(f"{name}: there is no such pack; `smartrockets list` shows them all")


def _level_entry(path: Path, chapter: str) -> dict[str, Any]:
    entry = {"name": path.stem, "path": str(path.absolute()), "chapter": chapter}
    try:
        return entry | {"title": read_level(path).name, "error": None}
    except LevelError as error:
        return entry | {"title": path.stem, "error": str(error.problems[0])}


def _pack_entry(pack: Pack) -> dict[str, Any]:
    return {
        "name": pack.name,
        "author": pack.author,
        "path": str(pack.path.absolute()),
        "problems": [str(problem) for problem in pack.problems],
        "levels": [_level_entry(path, title) for title, paths in pack.chapters.items() for path in paths],
    }


def list_packs_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("packs", metavar="PACK", nargs="*", help="By default, all that the game knows.")
    add_json(parser)


def list_packs(args: Namespace) -> None:
    entries = [_pack_entry(pack) for pack in [_pack(name) for name in args.packs] or library.all_packs()]
    if args.json:
        print_json({"packs": entries})
        return
    for entry in entries:
        _print_pack(entry)


def _print_pack(entry: dict[str, Any]) -> None:
    levels, chapter = entry["levels"], ""
    author = f", by {entry['author']}" if entry["author"] else ""
    say(f"{entry['name']}{author}: {counted(len(levels), 'level')} in {entry['path']}")
    for problem in entry["problems"]:
        say(f"  {problem}")
    width = max((len(level["name"]) for level in levels), default=0)
    for level in levels:
        if level["chapter"] != chapter:
            chapter = level["chapter"]
            say(f"  {chapter or 'More'}")
        about = f"does not load: {level['error']}" if level["error"] else level["title"]
        say(f"    {level['name']:{width}}  {about}")


def pack_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("levels", metavar="LEVEL", nargs="+", help=LEVELS)
    parser.add_argument("--out", type=Path, metavar="FILE.zip", required=True, help="The file to write.")
    parser.add_argument("--name", help="The pack's name; by default, the file's.")
    parser.add_argument("--author", metavar="NAME", help="Who made it.")
    add_force(parser)


def pack(args: Namespace) -> None:
    if args.out.suffix.lower() != ".zip":
        raise InputError(f"--out {args.out}: the name must end in .zip")
    check_destination(args.out, args.force)
    whole = library.find_pack(args.levels[0]) if len(args.levels) == 1 else None
    chosen = whole or Pack.of(args.out.stem, map(library.find_level, library.expand(args.levels)))
    chosen = replace(chosen, name=args.name or chosen.name, author=args.author or chosen.author)
    left_out = export_pack(chosen, args.out)
    for error in left_out:
        aside(f"Left out {error.source}: {error.problems[0]}")
    say(f"Wrote {args.out}, with {len(chosen.levels) - len(left_out):,} of {len(chosen.levels):,} levels")


def share_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help=LEVEL)


def share(args: Namespace) -> None:
    say(sharing.share(library.load_level(args.level)))
