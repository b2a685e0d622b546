"""Image files of levels and runs."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from smartrockets.files import atomic
from smartrockets.flight import DT, fly_on, launch
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.raster import Canvas, ink
from smartrockets.picture.rockets import Ghost, Playback, lineage
from smartrockets.picture.scene import Scene
from smartrockets.training.replay import highlights
from smartrockets.training.run import Run

_STILL_SIDE, _FILM_SIDE = 1280, 720
_FRAME_MS, _HOLD_MS = 50, 1800
_FRAMES_A_GENERATION = 32
_MOST_ROCKETS = 250


def _save_png(image: Image.Image, path: Path) -> None:
    with atomic(path) as file:
        image.save(file, "PNG")


def save_level(level: Level, path: Path) -> None:
    _save_png(Canvas(level.size, _STILL_SIDE).draw(Scene(level).whole()).finished(), path)


def save_paths(run: Run, path: Path) -> None:
    """The paths of a run's champions, from the first to the last."""
    ghosts = [Ghost.of(champion, run.world) for champion in run.champions]
    canvas = Canvas(run.level.size, _STILL_SIDE).draw(Scene(run.level).whole()).draw(lineage(ghosts))
    _save_png(canvas.finished(_caption(run)), path)


def _caption(run: Run) -> str:
    best = f" · best {run.champion.time:.2f} s" if run.champion.arrived else ""
    return f"{run.level.name[:40]} · generation {run.generation:,}{best}"


def _frames(run: Run, scene: Scene, backdrop: Canvas) -> Iterator[Image.Image]:
    brood, genes = run.latest.brood, run.latest.flights.genes
    every = math.ceil(len(genes) / _MOST_ROCKETS)
    flights = fly_on(run.world, launch(run.world, np.ascontiguousarray(genes[::every])))
    playback, trails = Playback(run.world, flights, math.ceil(brood.elites / every)), backdrop.copy()
    size, before = playback.rocket_size(backdrop.scale * 1.2), 0.0
    places = playback.places(0)
    duration = float(np.quantile(flights.steps, 0.97))
    for step in np.linspace(0, duration, min(_FRAMES_A_GENERATION, int(duration / 3) + 1) + 1)[1:].tolist():
        trails.image = Image.blend(trails.image, backdrop.image, 0.07)
        for moment in np.linspace(before, step, min(math.ceil((step - before) / 4), 8) + 1)[1:].tolist():
            trails.draw(playback.wakes(places, places := playback.places(moment)))
        live = scene.movers(step * DT), playback.remains(playback.ended(0, step)), playback.swarm(step, size)
        yield trails.copy().draw(m.joined(*live)).finished(_caption(run))
        before = step


def save_film(run: Run, path: Path) -> None:
    """A GIF of the swarm learning: a few generations from the first to the latest, then the champion."""
    scene = Scene(run.level)
    backdrop = Canvas(run.level.size, _FILM_SIDE).draw(m.joined(scene.sky, scene.fixtures, scene.goals()))
    frames = [frame for moment in highlights(run) for frame in _frames(moment, scene, backdrop)]
    ghost = Ghost.of(run.champion, run.world)
    last = scene.movers(ghost.steps * DT), ghost.line(theme.CHAMPION, 3)
    frames.append(backdrop.copy().draw(m.joined(*last)).finished(_caption(run)))
    # One palette for all frames, so that what stays still neither flickers nor takes up room.
    samples = np.concatenate([*frames[:: max(len(frames) // 8, 1)], frames[-1]])
    palette = Image.fromarray(samples).quantize(160, Image.Quantize.MAXCOVERAGE, kmeans=2)
    exact = (scene.scenery.rock, theme.CHAMPION, theme.ELITE, theme.FLAME, theme.TARGET)
    palette.putpalette([*(palette.getpalette() or []), *(value for c in exact for value in ink(c)[:3])])
    first, *others = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [_FRAME_MS] * len(others) + [_HOLD_MS]
    with atomic(path) as file:
        first.save(file, "GIF", save_all=True, append_images=others, duration=durations, loop=0)


RUN_PICTURES = {".gif": save_film, ".png": save_paths}
