"""When a level's sliding parts open and shut the tunnels that they cross."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely

from smartrockets.arrays import Bools, Floats
from smartrockets.level import Level, geometry
from smartrockets.level.motion import Motion, pivot_at
from smartrockets.level.obstacles import Solid
from smartrockets.picture.clearings import buried

_TICK, _BRIEF = 0.05, 5
"""Seconds. A second change is told only if it follows so briefly that it matters."""
_STRIDE, _FLANK = 4, 12
"""In px. Rock so near to the side of a track walls it too."""
_ENDS = "Farthest right", "Highest", "Farthest left", "Lowest"
_MOST_PARTS = 6
"""With more, the tags would hide the level."""


def timetable(level: Level) -> list[tuple[complex, str]]:
    """The middle of each such tunnel, with words for its first changes. A part in the open has one tag."""
    sliders = [each for each in level.obstacles if each.slides and not each.turns]
    times = np.arange(0, level.flight_time, _TICK)
    if len(sliders) > _MOST_PARTS:
        return []
    return [tag for slider in sliders for tag in _tags(level, slider, times)]


def _tags(level: Level, slider: Solid, times: Floats) -> Iterator[tuple[complex, str]]:
    assert slider.slide
    area, by = (
        geometry.grown([slider.outline()], 0)[0].convex_hull,
        complex(*slider.slide.by),
    )  # teeth are no gaps
    shifts = pivot_at(Motion.of(slider), times) - slider.turns_about
    way = by / abs(by)
    corners = (np.array(slider.outline().points) - slider.middle) / way
    along, flank = corners.real, np.abs(corners.imag).max() + slider.outline().radius + _FLANK
    track = slider.middle + way * np.arange(along.min(), along.max() + abs(by), _STRIDE)
    beyond = (track.real < 0) | (track.real > level.size[0]) | (track.imag < 0) | (track.imag > level.size[1])
    walled = buried(level, track[:, None] + 1j * way * flank * np.array([-1, 0, 1])).any(axis=1) | beyond
    gaps = [(a, b) for a, b in pairwise(_changes(walled)) if not walled[a]]
    if slider.surface == "bounce" or not gaps:
        far = int(np.argmax(np.round((shifts / way).real, 3)))
        again = (
            f", then every {slider.slide.period:g} s" if 2 * slider.slide.period < level.flight_time else ""
        )
        end = _ENDS[round(np.angle(way, deg=True) / 90) % 4]
        # A spring throws the swarm from that end, so its tag stands at the other.
        yield (
            slider.middle + (0 if slider.surface == "bounce" else shifts[far]),
            f"{end} at {times[far]:.1f} s{again}",
        )
        return
    for first, last in gaps:
        place = complex(track[(first + last) // 2])
        shut = shapely.contains_xy(area, (place - shifts).real, (place - shifts).imag)
        ticks = _changes(shut)[:2]
        soon = [tick for tick in ticks if times[tick] - times[ticks[0]] <= _BRIEF]
        words = [f"{'shuts' if shut[tick] else 'opens'} at {times[tick]:.1f} s" for tick in soon]
        if words:
            yield place, ", ".join(words).capitalize()


def _changes(flags: Bools) -> list[int]:
    """The places that differ from the one before."""
    return [int(index) + 1 for index in np.flatnonzero(np.diff(flags))]
