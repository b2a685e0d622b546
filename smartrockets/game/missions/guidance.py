"""What a player is told about the pieces, and the steps of a first mission."""

from collections.abc import Iterator
from typing import NamedTuple

from smartrockets.game.missions.coasting import is_thrown
from smartrockets.game.missions.mission import Mission
from smartrockets.game.progress import Progress
from smartrockets.level import Level
from smartrockets.level.pieces import PIECES, Bumper, Fan, Magnet, Placed
from smartrockets.picture.fields import times

EXPLANATIONS = {
    "beacon": "The swarm is drawn toward each beacon in order, and then to the target.",
    "no_go": "A flight earns nothing once it enters the zone, so the swarm tries elsewhere.",
    "fan": "It blows rockets along a strip. Aim it by its handle, or with the wheel.",
    "bumper": "Rockets bounce off its face, and crash on its ends. Tilt it by its handle, or with the wheel.",
    "magnet": "It pulls rockets toward itself, even through rock.",
    "elitism": "The best rockets are copied unchanged, so no gain is lost.",
    "mutation": "More of the new rockets try something that their parents never did.",
}


class Prompt(NamedTuple):
    text: str
    about: str
    """A type of piece, or "launch"."""


def name_of(kind: str) -> str:
    return PIECES[kind].label.capitalize()


def notes(level: Level) -> Iterator[str]:
    """The rules of a mission that its picture does not tell."""
    if level.tray.beacon:
        yield "A rocket moves on once it enters a beacon's ring. It may miss one and still win."
    if level.tray.beacon and level.checkpoints:
        yield "You choose whether a beacon comes before or after a checkpoint. Click it to change that."


def order_of(after: int | None) -> str:
    """Of a beacon that comes after so many checkpoints."""
    if after is None:
        return "When? Choose below"
    return f"After checkpoint {after}" if after else "Before checkpoint 1"


def angle_of(piece: Placed) -> str:
    """The way that a fan blows, or a bumper's tilt, which is the same after half a turn."""
    if isinstance(piece, Bumper):
        return f"{90 - (90 - piece.angle) % 180:.0f}°"
    return f"{piece.angle % 360:.0f}°" if isinstance(piece, Fan) else ""


def strength_of(kind: str, level: Level) -> str:
    """Of a piece that pushes or pulls, as a multiple of an engine's."""
    force = {"fan": Fan.force, "magnet": Magnet.strength}.get(kind)
    return times(force / level.rocket.thrust) if force and level.rocket.thrust else ""


def shows_way(level: Level) -> bool:
    """The dotted way is left out where the swarm cannot follow it, and no beacon can change it."""
    return bool(level.tray.beacon) or not is_thrown(level)


def known_pieces(progress: Progress) -> set[str]:
    """The types that the player has won with, or has left on any mission."""
    records = progress.document.value
    winning = [(record.fewest or ()) + (record.fastest or ()) for record in records.levels.values()]
    return {piece.type for layout in (*winning, *records.layouts.values()) for piece in layout}


def is_newcomer(progress: Progress) -> bool:
    """The player has yet to win a mission."""
    return not any(record.fewest for record in progress.document.value.levels.values())


def prompt(mission: Mission, known: set[str], newcomer: bool) -> Prompt | None:
    """What a new piece does; and for a newcomer, the next step."""
    plan = mission.plan
    if mission.phase != "planning" or plan.draft is not None or plan.undecided is not None or mission.record:
        return None
    used = {piece.type for piece in plan.pieces}
    new = [kind for kind in plan.mission.tray.counts() if kind not in known | used]
    if new and not (plan.pieces and mission.last):
        kind = new[0]
        label, placed = PIECES[kind].label, issubclass(PIECES[kind], Placed)
        what = f"the {label}. Drag it onto the level" if placed else f"{label}. Click to use it"
        return Prompt(f"New: {what}. {EXPLANATIONS[kind]}", kind)
    if not (newcomer and plan.pieces):
        return None
    if mission.last is None:
        return Prompt(
            "Now launch. You never steer: the rockets that get farthest breed the next generation.", "launch"
        )
    if mission.last.level.pieces == plan.pieces:
        return Prompt("They got stuck at the red crosses. Move a piece, and launch again.", "launch")
    return None
