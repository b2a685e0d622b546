"""What the last launch leaves on the level while the player plans again, and what each mark means."""

import math

import numpy as np
import shapely

from smartrockets.arrays import Points, to_points, to_xy
from smartrockets.flight import STEPS_PER_SECOND
from smartrockets.flight.flights import paths_of
from smartrockets.game.missions.coasting import is_thrown
from smartrockets.game.missions.guidance import shows_way
from smartrockets.game.missions.mission import Mission
from smartrockets.picture import marks as m
from smartrockets.picture import pieces, theme
from smartrockets.picture.marks import Marks
from smartrockets.picture.rockets import Ghost
from smartrockets.training.run import Run
from smartrockets.training.stuck import Stuck
from smartrockets.ui.panels.legend import Entry, features
from smartrockets.ui.panels.missions.tags import Note

_MOST_TRACED = 24
_SAME_PLACE, _APART = 40, 24
"""In px."""
COAST = theme.faded(theme.TEXT, 0.75)
_BEST = theme.mixed(theme.SPACE, theme.CHAMPION, 0.7)


def trace(run: Run | None) -> Marks:
    """The paths of some of a run's last generation, and its champion's, faintly."""
    if run is None:
        return m.NOTHING
    flights = run.latest.flights
    some = np.arange(0, len(flights), math.ceil(len(flights) / _MOST_TRACED))
    lines = (shapely.LineString(to_xy(path)).simplify(1) for path in paths_of(run.world, flights, some))
    paths = [m.trail(to_points(np.array(line.coords)), theme.faded(theme.TRAIL, 0.16), 1.2) for line in lines]
    return m.joined(*paths, Ghost.of(run.champion, run.world).line(_BEST, 1.4))


def waypoints(path: Points) -> tuple[complex, ...]:
    """Places at even distances along it."""
    flown = np.cumsum(np.abs(np.diff(path)))
    return tuple(path[np.flatnonzero(np.diff(flown // _APART))].tolist())


def pace(run: Run) -> tuple[Marks, tuple[Note, ...]]:
    """A bead for each second of the champion's flight, and words for the first and the slowest stretch."""
    path, second = Ghost.of(run.champion, run.world).path, STEPS_PER_SECOND
    beads = path[second::second]
    notes = [Note(bead, 6, "A bead each second", theme.CHAMPION) for bead in beads[:1]]
    marks = m.joined(m.discs(beads, theme.SPACE, grow=5), m.discs(beads, theme.CHAMPION, grow=3.5))
    flown = np.cumsum(np.abs(np.diff(path[second:])))  # every flight is slow at first
    if len(flown) > second:
        first = second + int((flown[second // 2 :] - flown[: -(second // 2)]).argmin())
        stretch = path[first : first + second // 2 + 1]
        marks = m.joined(m.trail(stretch, theme.WARNING, 4), marks)
        notes.insert(0, Note(stretch[len(stretch) // 2], 8, "Slowest here", theme.WARNING))
    return marks, tuple(notes)


def _elsewhere(stuck: dict[int, Stuck], seed: int) -> Points:
    """Where the other seeds got stuck, of those that did not share that one's place."""
    places = np.array([each.place for each in stuck.values()])
    return np.asarray(places[np.abs(places - stuck[seed].place) > _SAME_PLACE])


def stuck_marks(stuck: dict[int, Stuck], seed: int, pulse: float) -> Marks:
    """Where the seed on show got stuck, with the way to its next stop; and a ring for each other place."""
    shown, others = stuck[seed], _elsewhere(stuck, seed)
    way = np.exp(1j * np.angle(shown.heading_for.center - shown.place))
    return m.joined(
        m.discs(others, theme.faded(theme.BAD, 0.7), 14, stroke=1.2),
        pieces.stuck(shown.place, shown.places, pulse),
        m.arrows(shown.place + 38 * way, shown.place + 90 * way, theme.BAD, 14, 2.5),
    )


def signs(mission: Mission) -> list[Entry]:
    """Of the level while the player plans."""
    level, last = mission.plan.level, mission.last
    found: list[Entry] = []
    if last:
        found.append(
            (
                m.lines(-16, 16, _BEST, grow=1.2),
                f"The best flight of swarm {last.shown.run.seed}",
            )
        )
    if mission.too_slow:
        beads = m.discs(np.array([-15, 5, 15]), theme.CHAMPION, grow=3.5)
        found.append((beads, "A bead for each second. Where they crowd, time was lost"))
    if last and not last.won:
        found += [
            (pieces.crosses(np.array([-10 + 3j, -5j, 10 + 3j])), "How far each rocket got"),
            (m.arrows(-14, 14, theme.BAD, 9, 2), "The way to their next stop"),
        ]
        if len(_elsewhere(mission.stuck, last.shown.run.seed)):
            found.append((m.discs(0, theme.BAD, 8, stroke=1.2), "Where another swarm stuck"))
    if shows_way(level):
        dots = pieces.pull(np.linspace(-16, 14, 4) + 0j, 1, m.tinted(pieces.COLORS["beacon"], np.ones(4)))
        found.append((dots, "The pull on the swarm. It ignores rock, so rockets must feel their way round"))
    if is_thrown(level):
        dashes = m.dashes(np.linspace(-18, 18, 6) + 0j, COAST, 1.6)
        found.append((dashes, "A rocket with its engine off, until 2 s after the last thing that it meets"))
        if level.has_moving_parts:
            found.append((m.discs(0, theme.TEXT, grow=5), "That rocket, at the time on the flight clock"))
        if any(each.moves and each.surface == "bounce" for each in level.obstacles):
            ghost = m.lines(-13, 13, theme.faded(theme.BOUNCY_EDGE, 0.4), 4)
            found.append((ghost, "Where a moving part will be when that rocket meets it"))
    return found + features(level)
