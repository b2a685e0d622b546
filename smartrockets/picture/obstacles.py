"""The look of obstacles, and the guides that show how they move."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from smartrockets.level import geometry
from smartrockets.level.obstacles import Solid
from smartrockets.level.values import MAX_OBSTACLES
from smartrockets.picture import marks as m
from smartrockets.picture import theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.theme import Color, Scenery, faded

_GUIDE = faded(theme.MOVING_EDGE, 0.45)


class Look(NamedTuple):
    """All rims are drawn before all bodies, so that obstacles which overlap look like one."""

    rim: Marks
    body: Marks


def _colors(obstacle: Solid, scenery: Scenery) -> tuple[Color, Color]:
    """Only plain rock follows the theme. What bounces or moves looks the same in every level."""
    if obstacle.surface == "bounce":
        return theme.BOUNCY, theme.BOUNCY_EDGE
    if obstacle.moves:
        return theme.MOVING, theme.MOVING_EDGE
    return scenery.rock, scenery.edge


_triangles = lru_cache(maxsize=MAX_OBSTACLES + 200)(geometry.triangles)


def look_of_all(alike: Sequence[Solid], scenery: Scenery) -> Look:
    """Of obstacles with one surface, which all move or all stand still. There must be at least one."""
    outlines, (fill, edge) = [each.outline() for each in alike], _colors(alike[0], scenery)
    edges = [outline.edges() for outline in outlines]
    counts = [len(each) for each in edges]
    starts, ends = np.array(list(chain.from_iterable(edges))).T
    radii = np.repeat([outline.radius for outline in outlines], counts)
    insets = np.repeat([0.5 if outline.closed else -0.9 for outline in outlines], counts)
    # A bouncing surface has a thick, padded rim, so that it differs by more than its colour.
    rim_width = 3.4 if alike[0].surface == "bounce" else 1.5
    rim = m.lines(starts, ends, edge, radii, np.maximum(insets + rim_width, 0.8))
    body = m.lines(starts, ends, fill, radii, insets)
    if insides := [_triangles(outline) for outline in outlines if outline.closed]:
        body = m.joined(body, m.triangles(np.concatenate(insides), fill))
    return Look(rim, body)


@lru_cache(maxsize=MAX_OBSTACLES + 200)
def look(obstacle: Solid, scenery: Scenery) -> Look:
    """With the pivot, for one that turns."""
    (rim, body), (fill, edge) = look_of_all([obstacle], scenery), _colors(obstacle, scenery)
    if obstacle.turns:
        pivot = obstacle.turns_about
        if obstacle.pivot is not None:  # a thread, too thin to be taken for something solid
            rim = m.joined(m.lines(pivot, obstacle.middle, _GUIDE, grow=0.5), rim)
        body = m.joined(body, m.discs(pivot, edge, grow=4), m.discs(pivot, fill, grow=1.6))
    return Look(rim, body)


@lru_cache(maxsize=MAX_OBSTACLES + 200)
def guide(obstacle: Solid) -> Marks:
    """The track of a slide, or else the sweep of a spin or a swing."""
    pivot = obstacle.turns_about
    if obstacle.slide and obstacle.slides:
        by = complex(*obstacle.slide.by)
        track = pivot + by * np.linspace(0, 1, 2 * min(int(abs(by) / 18), 60) + 2)
        stops = m.discs(track[[0, -1]], _GUIDE, grow=4, stroke=1.2)
        return m.joined(m.dashes(track, _GUIDE, 1.2), stops, _ends_of_slide(obstacle, by))
    outline = obstacle.outline()
    farthest = max((point - pivot for point in outline.points), key=abs)
    reach = abs(farthest) + outline.radius
    if obstacle.swing and not obstacle.spin:
        off_center = obstacle.middle - pivot
        arm = off_center if abs(off_center) > reach / 10 else farthest
        return _swing_guide(pivot, arm / abs(arm or 1) * reach, min(abs(obstacle.swing.by), 180))
    places = m.circle(pivot, reach, 4, start=0.125)[:4]
    way = (places - pivot) * 1j * math.copysign(9 / max(reach, 1), obstacle.spin)
    sweep = m.circle(pivot, reach, 2 * min(int(reach / 4), 40) + 8)
    return m.joined(m.dashes(sweep, _GUIDE, 1), m.arrows(places - way, places + way, _GUIDE, 9))


def _ends_of_slide(obstacle: Solid, by: complex) -> Marks:
    """Its outline at both ends, where the track is so short that the obstacle may hide it."""
    outline = obstacle.outline()
    starts, ends = np.array(outline.edges()).T
    reach = np.abs(starts - obstacle.middle).max() + outline.radius
    if obstacle.turns or abs(by) > 2 * reach:
        return m.NOTHING
    rim = m.lines(starts, ends, _GUIDE, outline.radius, 0.6, stroke=1.2)
    return m.joined(rim, m.moved(rim, by))


def _swing_guide(pivot: complex, arm: complex, degrees: float) -> Marks:
    """The arc that the end of an arm sweeps, with an arrow at each end."""
    angle = math.radians(degrees)
    dashes = min(int(abs(arm) * angle / 10), 40) + 2
    arc = pivot + arm * np.exp(1j * np.linspace(-angle, angle, 2 * dashes))
    return m.joined(
        m.dashes(arc, _GUIDE, 1.2),
        m.arrows(arc[[1, -2]], arc[[0, -1]], _GUIDE, 9),
        m.lines(pivot, arc[[0, -1]], faded(_GUIDE, 0.3), grow=0.5),
    )
