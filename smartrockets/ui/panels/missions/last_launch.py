"""What the last launch leaves on the level while the player plans again, and what each mark means."""

import math

import numpy as np

from smartrockets.game.missions.coasting import is_thrown
from smartrockets.game.missions.guidance import shows_way
from smartrockets.level import Level
from smartrockets.picture import marks as m
from smartrockets.picture import pieces, theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost, Playback
from smartrockets.training.launching import Launch
from smartrockets.training.run import Run
from smartrockets.training.stuck import Stuck
from smartrockets.ui.panels.legend import Entry, features

_MOST_TRACED, _TRACE_STEPS = 24, 8
COAST = theme.faded(theme.TEXT, 0.75)
_BEST = theme.mixed(theme.SPACE, theme.CHAMPION, 0.7)


def trace(run: Run | None) -> Marks:
    """The paths of some of a run's last generation, and its champion's, faintly."""
    if run is None:
        return m.NOTHING
    playback = Playback(run.world, run.latest.flights, run.latest.brood.elites)
    steps = np.arange(0, playback.duration + _TRACE_STEPS, _TRACE_STEPS).tolist()
    stride = math.ceil(len(playback.flights) / _MOST_TRACED)
    places = np.array([playback.places(step)[::stride] for step in steps])
    moved = places[:-1] != places[1:]
    paths = m.lines(places[:-1][moved], places[1:][moved], theme.faded(theme.TRAIL, 0.16), grow=0.6)
    return m.joined(paths, Ghost.of(run.champion, run.world).line(_BEST, 1.4))


def stuck_marks(stuck: dict[int, Stuck], seed: int, pulse: float) -> Marks:
    """Where the seed on show got stuck, with the way to its next stop; and a ring for each other."""
    shown, others = stuck[seed], np.array([each.place for other, each in stuck.items() if other != seed])
    way = np.exp(1j * np.angle(shown.heading_for.center - shown.place))
    return m.joined(
        m.discs(others, theme.faded(theme.BAD, 0.7), 14, stroke=1.2),
        pieces.stuck(shown.place, shown.places, pulse),
        m.arrows(shown.place + 38 * way, shown.place + 90 * way, theme.BAD, 14, 2.5),
    )


def signs(level: Level, last: Launch | None) -> list[Entry]:
    """Of the level while the player plans."""
    found: list[Entry] = []
    if last:
        found.append((m.lines(-16, 16, _BEST, grow=1.2), "The best flight of the last launch"))
    if last and not last.won:
        found += [
            (pieces.crosses(np.array([-10 + 3j, -5j, 10 + 3j])), "How far each rocket got"),
            (m.arrows(-14, 14, theme.BAD, 9, 2), "The way to their next stop"),
            (m.discs(0, theme.BAD, 8, stroke=1.2), "Where another swarm stuck"),
        ]
    if shows_way(level):
        dots = m.discs(np.linspace(-16, 16, 4), pieces.COLORS["beacon"], grow=1.3)
        found.append((dots, "Where the swarm wants to go: straight on, even through rock (red dots)"))
    if is_thrown(level):
        dashes = m.dashes(np.linspace(-18, 18, 6) + 0j, COAST, 1.6)
        found.append(
            (
                dashes,
                "A rocket with its engine off. Aim it near the goal, and the engines do the rest",
            )
        )
    return found + features(level)
