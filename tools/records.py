"""Searches for faster layouts than the missions' records, and keeps them in tests/solutions/record.

    python -m tools.records [NAME...] [--tries N]

Follow it with `python -m tools.missions --set-pars`, which writes them into the missions.
"""

import argparse
import json
import random
from pathlib import Path

from joblib import Parallel, delayed

from smartrockets import Level, load_level
from smartrockets.files import write_text
from smartrockets.level.layouts import with_pieces
from smartrockets.level.library import find_pack
from tools import lazy_layouts
from tools.lazy_layouts import Pieces
from tools.missions import RECORDS, arrives_mostly, records, score, solutions

_SPREADS = 10, 30, 90
"""In px. A piece turns by a third as many degrees."""
_ANEW = 0.25
"""The share of tries that add a spare piece, or put one down anywhere."""


def _varied(level: Level, pieces: Pieces, rng: random.Random) -> Pieces:
    moved = [dict(each) for each in pieces]
    if rng.random() < _ANEW:
        fresh = rng.choice(lazy_layouts.at_random(level, rng.getrandbits(32)))
        if not lazy_layouts.fits(level, [*moved, fresh]):
            moved.pop(rng.randrange(len(moved)))
        moved.insert(rng.randint(0, len(moved)), fresh)
    else:
        each, spread = rng.choice([each for each in moved if "center" in each]), rng.choice(_SPREADS)
        each["center"] = [round(rng.gauss(side, spread)) for side in each["center"]]
        if "angle" in each:
            each["angle"] = round(rng.gauss(each["angle"], spread / 3)) % 360
    return moved if lazy_layouts.fits(level, moved) else _varied(level, pieces, rng)


def search(path: Path, tries: int) -> str:
    level, rng = load_level(path), random.Random(path.stem)
    known = [(score(level, pieces), pieces) for pieces in (*solutions(path.stem), *records(path.stem))]
    time, best = min(((each.time, pieces) for each, pieces in known if each), key=lambda pair: pair[0])
    before = time
    for _ in range(tries):
        pieces = _varied(level, best, rng)
        if arrives_mostly(with_pieces(level, pieces), time - 0.01) and (found := score(level, pieces)):
            time, best = found.time, pieces
    if time < before:
        write_text(RECORDS[0] / path.name, "[\n  " + ",\n  ".join(map(json.dumps, best)) + "\n]\n")
    return f"{path.stem}: {before:.2f} s to {time:.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--tries", type=int, default=120, help="Layouts to try on each mission.")
    args, pack = parser.parse_args(), find_pack("missions")
    assert pack
    paths = [path for path in pack.levels if path.stem in args.names or not args.names]
    for line in Parallel(-1, return_as="generator")(delayed(search)(path, args.tries) for path in paths):
        print(line, flush=True)


if __name__ == "__main__":
    main()
