"""Image files of levels and runs."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops

from smartrockets.files import atomic
from smartrockets.flight import DT, Flights, World, fly_on, launch
from smartrockets.flight.flights import paths_of
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.families import family_colors
from smartrockets.picture.marks import Marks
from smartrockets.picture.raster import Canvas, ink
from smartrockets.picture.rockets import Ghost, Playback, lineage
from smartrockets.picture.scene import Reached, Scene
from smartrockets.picture.status import door_shares
from smartrockets.training.replay import highlights
from smartrockets.training.run import Run

_STILL_SIDE, _FILM_SIDE = 1280, 720
_FRAME_MS, _HOLD_MS = 50, 1800
_FRAMES_A_GENERATION = 32
_MOST_ROCKETS = 250
_SWARM_COLORS, _BACKDROP_COLORS = 48, 200
_FAINTEST = 8
"""A trail that differs from the backdrop by less than this, of 255, is left out."""


def level_image(level: Level, side: int = _STILL_SIDE) -> Image.Image:
    return Canvas(level.size, side).draw(Scene(level).whole()).finished()


def champions_image(run: Run, side: int = _STILL_SIDE) -> Image.Image:
    """The paths of a run's champions, from the first to the last."""
    ghosts = [Ghost.of(champion, run.world) for champion in run.champions]
    reached = ghosts[-1].status(ghosts[-1].steps).reached
    canvas = Canvas(run.level.size, side).draw(Scene(run.level).whole(0, reached)).draw(lineage(ghosts))
    return canvas.draw(ghosts[-1].pickups(canvas.scale)).finished(_caption(run))


def flights_image(flights: Flights, side: int = _STILL_SIDE) -> Image.Image:
    """The paths of an even sample of some flights. Those that arrived are green."""
    canvas = Canvas(flights.level.size, side).draw(Scene(flights.level).whole())
    sample = np.arange(0, len(flights), len(flights) // _MOST_ROCKETS + 1)
    for rocket, path in zip(sample, paths_of(World.of(flights.level), flights, sample)):
        color = theme.faded(theme.TARGET if flights.arrived[rocket] else theme.TRAIL, 0.7)
        canvas.draw(m.trail(np.append(path[::3], path[-1]), color, 1.2))
        canvas.draw(m.discs(path[-1], color, grow=2))
    return canvas.finished(f"{np.count_nonzero(flights.arrived):,} of {len(flights):,} arrived")


def save_level_picture(level: Level, path: Path) -> float:
    """Returns the picture's pixels to one of the level's."""
    with atomic(path) as file:
        level_image(level).save(file, "PNG")
    return _STILL_SIDE / max(level.size)


def save_paths(run: Run, path: Path) -> None:
    with atomic(path) as file:
        champions_image(run).save(file, "PNG")


def _caption(run: Run) -> str:
    parts = [run.level.name[:40], f"generation {run.generation:,}"]
    if run.champion.arrived:
        parts.append(f"best {run.champion.time:.2f} s")
    return " · ".join(parts + run.champion.facts(run.level))


def _goals(scene: Scene, step: float, reached: Reached) -> Marks:
    """All of a level that changes during a flight."""
    shares = door_shares(scene.level, reached, 1.5 * scene.unit)
    return m.joined(scene.movers(step * DT, reached), scene.goals(reached=reached), shares)


def _frames(run: Run, scene: Scene, backdrop: Canvas) -> Iterator[Image.Image]:
    brood, genes = run.latest.brood, run.latest.flights.genes
    every = math.ceil(len(genes) / _MOST_ROCKETS)
    flights = fly_on(run.world, launch(run.world, np.ascontiguousarray(genes[::every])))
    playback = Playback(run.world, flights, math.ceil(brood.elites / every), family_colors(run)[::every])
    trails = backdrop.copy()
    size, before = playback.rocket_size(backdrop.scale * 1.2), 0.0
    places = playback.places(0)
    duration = float(np.quantile(flights.steps, 0.97))
    frame_count = min(_FRAMES_A_GENERATION, int(duration / 3) + 1)
    for step in np.linspace(0, duration, frame_count + 1)[1:].tolist():
        trails.image = Image.blend(trails.image, backdrop.image, 0.07)
        trail_pieces = min(math.ceil((step - before) / 4), 8)
        for moment in np.linspace(before, step, trail_pieces + 1)[1:].tolist():
            earlier, places = places, playback.places(moment)
            trails.draw(playback.wakes(earlier, places))
        goals = _goals(scene, step, playback.status(step).reached)
        live = m.joined(goals, playback.remains(playback.ended(0, step)), playback.swarm(step, size))
        yield trails.copy().draw(live).finished(_caption(run))
        before = step


def _with_one_palette(
    frames: list[Image.Image], backdrop: Image.Image, key_colors: list[theme.Color]
) -> Iterator[Image.Image]:
    """The backdrop gets colours of its own, so that its sky is smooth, never flickers and is stored once."""
    samples = np.concatenate([*frames[:: max(len(frames) // 8, 1)], frames[-1]])
    moving = Image.fromarray(samples[::2, ::2]).quantize(_SWARM_COLORS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    swarm_palette = moving.getpalette() or []
    for color in (theme.CHAMPION, theme.ELITE, theme.FLAME, theme.TARGET, *key_colors):
        swarm_palette += ink(color)[:3]
    moving.putpalette(swarm_palette)
    still = backdrop.quantize(_BACKDROP_COLORS - len(key_colors), Image.Quantize.MAXCOVERAGE, kmeans=3)
    still_palette = still.getpalette() or []
    still = Image.fromarray(np.array(still) + len(swarm_palette) // 3)
    for frame in frames:
        change = ImageChops.difference(frame, backdrop).convert("L")
        drawn_on = change.point([0] * _FAINTEST + [255] * (256 - _FAINTEST))
        indices = Image.fromarray(np.array(frame.quantize(palette=moving, dither=Image.Dither.NONE)))
        merged = Image.composite(indices, still, drawn_on)
        merged.putpalette(swarm_palette + still_palette)
        yield merged


def save_film(run: Run, path: Path) -> None:
    """A GIF of the swarm learning: a few generations from the first to the latest, then the champion."""
    scene = Scene(run.level)
    backdrop = Canvas(run.level.size, _FILM_SIDE).draw(m.joined(scene.sky, scene.fixtures, scene.signs))
    frames = [frame for moment in highlights(run) for frame in _frames(moment, scene, backdrop)]
    ghost = Ghost.of(run.champion, run.world)
    goals = _goals(scene, ghost.steps, ghost.status(ghost.steps).reached)
    last = goals, ghost.line(theme.CHAMPION, 3), ghost.pickups(backdrop.scale)
    frames.append(backdrop.copy().draw(m.joined(*last)).finished(_caption(run)))
    first, *others = _with_one_palette(frames, backdrop.finished(), scene.key_colors)
    durations = [_FRAME_MS] * len(others) + [_HOLD_MS]
    with atomic(path) as file:
        first.save(file, "GIF", save_all=True, append_images=others, duration=durations, loop=0)


RUN_PICTURES = {".gif": save_film, ".png": save_paths}
