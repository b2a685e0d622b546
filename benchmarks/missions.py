"""What a launch costs on each bundled mission, with its solution: to compute, to watch, and to redraw."""

import time
from pathlib import Path
from statistics import median

from smartrockets import launch, load_level
from smartrockets.level.layouts import read_pieces, with_pieces
from smartrockets.level.model import STEPS_PER_SECOND
from smartrockets.picture.landscape import landscape

SOLUTIONS = Path(__file__).parent.parent / "tests" / "solutions"


def measure(solution: Path) -> tuple[float, float, float]:
    level = with_pieces(load_level(f"missions/{solution.stem}"), read_pieces(solution))
    began = time.process_time()
    result = launch(level, workers=1)
    launched = time.process_time()
    landscape(level, 0)
    drawn = time.process_time()
    return launched - began, result.shown.steps / STEPS_PER_SECOND / result.pace, 1000 * (drawn - launched)


if __name__ == "__main__":
    rows = [measure(path) for path in sorted(SOLUTIONS.glob("*.json"))]
    for title, values in zip(("Launch, CPU s", "Watching, s", "Landscape, CPU ms"), zip(*rows)):
        print(f"{title}: least {min(values):.1f}, median {median(values):.1f}, most {max(values):.1f}")
