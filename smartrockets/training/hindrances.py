"""What kept a rocket from flying straight on to its next stop: rock, a door, a force or its own speed."""

from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Points
from smartrockets.fitness.tour import Stop
from smartrockets.flight import World
from smartrockets.level import Level, geometry
from smartrockets.level.pieces import Bumper, Fan, Layout, Magnet
from smartrockets.training.run import Run

_FLOWN = 2
"""The way on which a force is looked for begins with so many places that were really flown."""
AT_A_RIM = 40
LOOK_AHEAD = 120
"""In px. What is farther from a swarm's best place is not what stopped it."""
NEAR_MISS, _FAR = 100, 250
_CRAWL = 40
"""In px/s."""
_STRONG = 0.8
"""A field that hinders with this share of the thrust is blamed."""
_HELPFUL = 0.8
"""A field helps if this share of its push is toward the stop."""
_HEAD_ON = 0.6
"""And it blows in their faces if this share is away from the stop."""
_TOO_FAST_TO_TURN = 2.0
"""A rocket that needs more seconds than this to stop is at the mercy of its speed."""


class Cause(NamedTuple):
    label: str
    """Two or three short words."""
    reason: str
    """A sentence for the player."""


class Best(NamedTuple):
    """The best rocket of the last generation, at its best moment."""

    place: complex
    stop: Stop
    seconds: float
    speed: float
    keys: int
    dry: bool
    """Its fuel is gone."""
    path: Points
    """Its places at its last few genes, up to this moment."""
    end: complex
    crashed: bool

    @property
    def gap(self) -> float:
        return abs(self.stop.center - self.place)

    @property
    def heading(self) -> complex:
        return complex(np.exp(1j * np.angle(self.stop.center - self.place)))


def _ahead(world: World, best: Best, keys: int) -> tuple[Points, float]:
    """The straight way on as far as it is free for a rocket with those keys, and what share that is."""
    ahead = best.place + best.heading * np.linspace(0, min(best.gap, LOOK_AHEAD), 7)
    behind = ahead[:1] - 1e-6 * best.heading  # a crash lies on the very surface, which a ray might miss
    clear = float(world.shapes.without_target(keys).free_share(behind, ahead[-1:])[0])
    return ahead[np.linspace(0, 1, len(ahead)) <= clear], clear


def missing_key(world: World, best: Best) -> int | None:
    """The key to a door that bars the straight way on."""
    moving = _movers_at(world, _ahead(world, best, best.keys)[0], best.keys)
    bits = [1 << key for key in range(len(world.level.keys))]
    others = [world.goals.door_keys & ~bit | best.keys for bit in bits]
    unlocked = _ahead(world, best, world.goals.door_keys)[1]
    barring = (bit in moving or _ahead(world, best, rest)[1] < unlocked for bit, rest in zip(bits, others))
    return next((key for key, bars in enumerate(barring) if bars), None)


def hindrance(run: Run, best: Best) -> Cause:
    """What kept a rocket from flying straight on."""
    world, stop = run.world, best.stop
    ahead, clear = _ahead(world, best, best.keys)
    movers = _movers_at(world, ahead, best.keys)
    if best.dry:
        return Cause("Out of fuel", f"Their fuel ran out, and their best flight passed {_offset(best)}.")
    if _is_adrift(world.level, best):
        return Cause(
            "Left adrift", f"They were left with nothing to carry them to {stop}, and can only crawl."
        )
    way = np.append(best.path[-_FLOWN:], ahead)
    # With rock straight ahead, the player's piece is not what stops them.
    walled = clear * min(best.gap, LOOK_AHEAD) < AT_A_RIM and clear < 1
    if cause := _hindering_force(run.level, () if walled else run.level.pieces, way, best):
        return cause
    if cause := _out_of_control(run.level, best):
        return cause
    if movers:
        return Cause(
            "Bad timing", f"A moving part blocked their way to {stop}, {best.seconds:.1f} s into the flight."
        )
    if clear < 1 and (key := _shut_door_beside(world.level, best)):
        return Cause(
            "Door shut", f"A wall stands between them and {stop}, and the {key} door beside them is shut."
        )
    if clear < 1:
        wall = f"A wall stands between them and {stop}. They seldom try a way round that first leads away."
        return Cause("Dead end", wall + _pinned(run.level, best))
    if best.gap <= NEAR_MISS:
        return Cause("Flew past", f"They passed close to {stop}, but missed it.")
    return Cause("No way on", f"No new flight got any nearer to {stop}.")


def _pinned(level: Level, best: Best) -> str:
    """A remark on a piece that pushes about as hard as an engine where they stuck, if one does."""
    pushers = (each for each in level.pieces if isinstance(each, Fan | Magnet))
    here, strong = np.array([best.place]), _STRONG * level.rocket.thrust
    culprit = next((each for each in pushers if abs(each.field().push(here)[0]) > strong), None)
    return f" Your {culprit.label} acts on them there, too." if culprit else ""


def _shut_door_beside(level: Level, best: Best) -> str:
    """The name of its key, if there is such a door."""
    lacking = {key.name for number, key in enumerate(level.keys) if not best.keys >> number & 1}
    doors = (each for each in level.obstacles if each.door in lacking and not each.moves)
    beside = (each for each in doors if geometry.distances([each.outline()], best.place)[0] <= AT_A_RIM)
    return next((each.door or "" for each in beside), "")


def _is_adrift(level: Level, best: Best) -> bool:
    """The flight ended where no force acts, and the drag holds its engine to a crawl."""
    pushed = any(level.gravity) or any(field.push(np.array([best.end])).any() for field in level.fields)
    return not (best.crashed or pushed) and np.exp(-level.rocket.thrust / _CRAWL) > level.rocket.damping


def _hindering_force(level: Level, pieces: Layout, points: Points, best: Best) -> Cause | None:
    """A field that pushes against their way on, or across it, about as hard as an engine can."""
    if not level.rocket.thrust:
        return None
    start = np.array([complex(*level.start)])
    # One that throws the swarm from the start is how the mission begins, and so not what went wrong.
    met = [each for each in level.fields if each.type != "wind" or not each.push(start).any()]
    fields = [(each, "A wind" if each.type == "wind" else "A pull") for each in met]
    fields += [(each.field(), f"Your {each.label}") for each in pieces if isinstance(each, Fan | Magnet)]
    for field, name in fields:
        push = field.push(points)
        onward = (push / best.heading).real
        hinders = onward < _HELPFUL * np.abs(push)
        if name.startswith("Your"):  # one that they never got to is at fault only if it pushes them back
            hinders[_FLOWN:] &= onward[_FLOWN:] < 0
        if (strong := hinders & (np.abs(push) >= _STRONG * level.rocket.thrust)).any():
            force = f"{name}, {_strength(field.peak / level.rocket.thrust)} an engine,"
            head_on = bool((onward[strong] < -_HEAD_ON * np.abs(push[strong])).any())
            advice = _against_a_wind(level, field.peak, points, head_on) if name == "A wind" else ""
            if head_on:
                return Cause("Held back", f"{force} kept them from {best.stop}.{advice}")
            verb = "pushed" if field.type == "wind" else "drew"
            return Cause("Pushed aside", f"{force} {verb} them off their way to {best.stop}.{advice}")
    return None


def _strength(multiple: float) -> str:
    return f"{multiple:.1f} times as strong as" if multiple < 10 else "far stronger than"


def _against_a_wind(level: Level, force: float, points: Points, head_on: bool) -> str:
    """What the tray can do about it. A fan is spoken for only where the fans would be enough."""
    fans = [each.field() for each in level.pieces if isinstance(each, Fan)]
    if not head_on and level.tray.bumper:
        return " Look at where it puts them down: rock ends a flight, but a bumper does not."
    if level.tray.fan and force >= level.rocket.thrust + Fan.force * level.tray.fan:
        return " No fan of yours can cancel it."
    if any(fan.push(points).any() for fan in fans):
        return " Your fan leaves too much of it: look at its angle, and at which part of the wind it covers."
    return " No fan blows there." if fans else ""


def _out_of_control(level: Level, best: Best) -> Cause | None:
    """Where the engines hardly matter, the player needs to know by how much the aim was off."""
    if not level.is_ballistic and best.speed <= _TOO_FAST_TO_TURN * level.rocket.thrust:
        return None
    posts = [complex(*end) for each in level.pieces if isinstance(each, Bumper) for end in each.bar().points]
    if any(abs(post - best.end) <= Bumper.post_radius + level.rocket.radius + 1 for post in posts):
        nearest = f"At its nearest, it was {_offset(best)}."
        return Cause("Hit a post", f"Their best flight crashed on the end of a bumper. {nearest}")
    why = "too heavy to climb" if level.is_ballistic else "too fast to turn"
    advice = ", so your pieces must aim them" if level.tray.changes_physics else ""
    label = "Flew past" if best.gap <= NEAR_MISS and not best.crashed else "Off course"
    fate = ", and crashed" if best.crashed else ""
    flight = f"At its nearest, their best flight was {_offset(best)}{fate}."
    return Cause(label, f"{flight} They are {why} by themselves{advice}.")


def _offset(best: Best) -> str:
    """Such as "just below checkpoint 1"."""
    sides = "to the left of", "below", "to the right of", "above"
    side = sides[round(np.angle(best.heading, deg=True) / 90) % 4]
    how_far = "just " if best.gap <= NEAR_MISS else "far " if best.gap > _FAR else ""
    return f"{how_far}{side} {best.stop}"


def _movers_at(world: World, points: Points, keys: int) -> list[int]:
    """The door bit, or 0, of each moving obstacle that may come to the points, unless the keys open it."""
    if not world.movers:
        return []
    return [door for door in world.movers.doors_near(points).tolist() if not door & keys]
