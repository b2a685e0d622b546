"""A blind champion and a pilot, before and after a level's walls move a little."""

from typing import NamedTuple

from smartrockets.arrays import Floats
from smartrockets.controllers.pilot.hangar import load_pilot
from smartrockets.editor.things import Ref
from smartrockets.editor.transforms import Transform, transformed
from smartrockets.flight import World
from smartrockets.game.pilots.flights import PilotFlight
from smartrockets.level import Level
from smartrockets.picture.rockets import Ghost
from smartrockets.settings import Settings
from smartrockets.training.run import train

GENERATIONS = 30


class Meeting(NamedTuple):
    level: Level
    blind: Ghost
    pilot: PilotFlight


def walls_of(level: Level) -> list[Ref]:
    return [Ref("obstacles", index) for index in range(len(level.obstacles))]


def part_way(level: Level, share: float) -> Level:
    """The level with its walls that share of the way from where they stood (0) to where they are (1)."""
    offset = complex(*level.moved_by) * (share - 1)
    return transformed(level, walls_of(level), Transform(offset=offset))


def blind_champion(level: Level) -> Floats:
    """The genes that a blind swarm evolves, with the walls where they stood."""
    settings = Settings.preset("pathfinder")
    return train(part_way(level, 0), settings, seed=1, generations=GENERATIONS).champion.genes


def meeting(level: Level, genes: Floats, share: float) -> Meeting:
    moved, pilot = part_way(level, share), load_pilot(level.opening_settings.pilot or "ace")
    return Meeting(moved, Ghost.flying(World.of(moved), genes), PilotFlight.of(pilot, moved))
