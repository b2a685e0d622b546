"""The share of a generation's CPU time that goes to tracing families and taking the census."""

import time

from smartrockets import Settings, train
from smartrockets.evolution.families import descended
from smartrockets.training.census import counted

GENERATIONS = 30


def share(level: str, settings: Settings) -> tuple[float, float]:
    run = train(level, settings, seed=1, generations=1, workers=1)
    stepping = tracing = 0.0
    for _ in range(GENERATIONS):
        last, elders, census = run.latest.brood.lines, run.optimiser.elders(), run.census
        began = time.process_time()
        run.step()
        stepped = time.process_time()
        brood, flights, scores = run.latest
        counted(census, run.generation, descended(run.generation, brood, scores, last, elders), flights.last)
        stepping, tracing = stepping + stepped - began, tracing + time.process_time() - stepped
    return 1000 * stepping / GENERATIONS, tracing / stepping


if __name__ == "__main__":
    for level, preset in (("wall", "classic"), ("wall", "big"), ("labyrinth", "pathfinder")):
        milliseconds, part = share(level, Settings.preset(preset))
        print(f"{level}, {preset}: {milliseconds:.1f} ms a generation, of which {part:.1%} for families")
