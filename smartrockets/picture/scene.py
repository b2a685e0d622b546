"""The picture of a level."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Array, Floats, Ints
from smartrockets.level import Level
from smartrockets.level.motion import Motion
from smartrockets.level.obstacles import Solid
from smartrockets.picture import fields, goals, obstacles, pieces, rock, skies, theme
from smartrockets.picture import marks as m
from smartrockets.picture.clearings import clearest
from smartrockets.picture.marks import Marks
from smartrockets.picture.room import Room
from smartrockets.picture.theme import faded

_USUAL_SIDE = 1280


class Reached(NamedTuple):
    """From 0 to 1, how far each checkpoint is drawn as passed, and each key as taken and its doors as open.

    For one rocket each is 0 or 1; for a swarm it may be the share of its rockets.
    """

    checkpoints: Sequence[float] | Floats
    keys: Sequence[float] | Floats


class _Parts(NamedTuple):
    """Marks, and for each one the index of the thing that it belongs to."""

    marks: Marks
    owners: Ints

    @classmethod
    def of(cls, parts: Sequence[Marks], owners: Sequence[int] | None = None) -> "_Parts":
        indices = np.arange(len(parts)) if owners is None else np.array(owners, int)
        return cls(m.joined(*parts), np.repeat(indices, np.array([len(part) for part in parts], int)))

    def faded(self, alphas: Array) -> Marks:
        return m.faded(self.marks, alphas[self.owners])


class Scene:
    """A level's marks, in its own units. Whoever draws them clips them to the level.

    `sky` and `fixtures` never change, so they can be drawn once. `movers`, `goals` and `signs` go over
    them.
    """

    def __init__(self, level: Level) -> None:
        self.level = level
        self.size = complex(*level.size)
        self.unit = max(level.size) / _USUAL_SIDE
        """About one pixel, when the whole level is in view. Ornaments and signs are sized in it."""
        self.scenery = theme.SCENERY[level.theme]
        self.key_colors = goals.key_colors(level.keys)

    @cached_property
    def sky(self) -> Marks:
        return skies.sky(self.level.theme, self.size, self.unit)

    @cached_property
    def fixtures(self) -> Marks:
        level, start = self.level, complex(*self.level.start)
        if level.edges == "bounce":
            edge = m.boxes(0, self.size, theme.BOUNCY_EDGE, stroke=3)
        else:
            inset = (0.7 + 0.7j) * self.unit  # or rounding to pixels may cut one side off
            edge = m.boxes(inset, self.size - inset, faded(self.scenery.edge, 0.35), stroke=1)
        pad = m.discs(start, faded(theme.ACCENT, 0.7), level.rocket.radius, 7, stroke=1.2)
        return m.joined(self.furniture(), pieces.layout(level), self._gravity(), pad, edge)

    def furniture(self) -> Marks:
        """The fields, the still obstacles other than doors, and the tracks of the moving ones."""
        still = [each for each in self.level.obstacles if not each.moves and not each.door]
        plain = [each for each in still if each.surface == "crash"]
        bouncy = [each for each in still if each.surface == "bounce"]
        parts = [fields.field(each, self._signs.get(each)) for each in self.level.fields]
        parts += [obstacles.guide(each) for each in self.level.obstacles if each.moves]
        for group in (bouncy, plain):
            if group:
                parts += obstacles.look_of_all(group, self.scenery)
        outlines = [each.outline() for each in plain]
        return m.joined(*parts, rock.detail(outlines, self.size, self.unit, self.scenery))

    @cached_property
    def _signs(self) -> fields.Signs:
        return fields.signs(self.level)

    @cached_property
    def signs(self) -> Marks:
        """The strength of each wind."""
        return fields.plates(
            fields.signs_in(Room(self.level), self._signs) if self.level.pieces else self._signs
        )

    @cached_property
    def gravity_sign(self) -> complex:
        """Where its arrows are: clear of rock, and as near as may be to the window's tabs."""
        if min(self.level.size) <= 200 * self.unit:
            return self.size / 2
        across = np.linspace(self.size.real - 56 * self.unit, 56 * self.unit, 12)
        places = across + 1j * (self.size.imag - 114 * self.unit)  # of the arrows and the word under them
        return clearest(self.level, places, (44 + 40j) * self.unit) + 14j * self.unit

    def _gravity(self) -> Marks:
        if not (gravity := complex(*self.level.gravity)):
            return m.NOTHING
        length, way = 15 * self.unit, gravity / abs(gravity)
        places = self.gravity_sign + np.arange(-1, 2) * way * 1j * length
        return m.arrows(places - way * length, places + way * length, faded(theme.TEXT, 0.7), length / 2)

    @cached_property
    def _moving(self) -> tuple[Marks, Motion]:
        movers = [each for each in self.level.obstacles if each.moves and not each.door]
        looks = [obstacles.look(mover, self.scenery) for mover in movers]
        layers = [look.rim for look in looks] + [look.body for look in looks]
        parts = _Parts.of(layers, [*range(len(movers))] * 2)
        return parts.marks, Motion.of_all(movers).take(parts.owners)

    @cached_property
    def _doors(self) -> tuple[_Parts, Motion]:
        """The marks of the doors, each owned by the key that fades it. Frames belong to no key: -1."""
        doors = [each for each in self.level.obstacles if each.door]
        layers: list[Marks] = []
        keys, owners = [], []
        for number, door in enumerate(doors):
            key = self.level.key_index(door.door)
            if key is None:  # only in the editor, until the key is placed
                layers += goals.door(door, 0, theme.MUTED, self.unit)
            else:
                layers += goals.door(door, key, self.key_colors[key], self.unit)
            keys += [-1, -1 if key is None else key]
            owners += [number, number]
        return _Parts.of(layers, keys), Motion.of_all(doors).take(_Parts.of(layers, owners).owners)

    def movers(self, time: float, reached: Reached | None = None) -> Marks:
        """The moving obstacles and the doors. An open door leaves only a faint frame."""
        doors, motion = self._doors
        marks = doors.marks
        if reached is not None:
            marks = doors.faded(np.append(1 - np.asarray(reached.keys), 1))
        return m.joined(_posed(marks, motion, time), _posed(*self._moving, time))

    @cached_property
    def _checkpoints(self) -> tuple[_Parts, _Parts]:
        """As they look before they are passed, and after."""
        numbers = range(len(self.level.checkpoints))
        ahead = [goals.checkpoint(self.level, number, theme.CHECKPOINT, self.unit) for number in numbers]
        passed = [goals.checkpoint(self.level, number, theme.GOOD, self.unit) for number in numbers]
        return _Parts.of(ahead), _Parts.of(passed)

    @cached_property
    def _keys(self) -> _Parts:
        keys = self.level.keys
        return _Parts.of([goals.key(key, index, self.key_colors[index]) for index, key in enumerate(keys)])

    @cached_property
    def _pad(self) -> Marks:
        return goals.landing_pad(self.level, self.unit)

    def goals(self, pulse: float = 0.4, reached: Reached | None = None) -> Marks:
        """The checkpoints, the keys and the target, whose ripple spreads as `pulse` runs from 0 to 1."""
        target = goals.target(self.level.target, pulse)
        ahead, behind = self._checkpoints
        if reached is None:
            return m.joined(ahead.marks, self._keys.marks, target, self._pad)
        passed, taken = np.asarray(reached.checkpoints, float), np.asarray(reached.keys, float)
        if len(passed):  # the target is not there until the last is passed
            target = m.faded(target, 0.45 + 0.55 * passed[-1])
        keys = self._keys.faded(1 - 0.8 * taken)
        return m.joined(ahead.faded(1 - passed), behind.faded(0.4 * passed), keys, target, self._pad)

    def whole(self, time: float = 0, reached: Reached | None = None) -> Marks:
        over = self.movers(time, reached), self.goals(reached=reached), self.signs
        return m.joined(self.sky, self.fixtures, *over)


def mover_at(level: Level, mover: Solid, time: float) -> Marks:
    """One moving obstacle, as it stands at a moment."""
    look = obstacles.look(mover, theme.SCENERY[level.theme])
    return _posed(m.joined(look.rim, look.body), Motion.of(mover), time)


def _posed(marks: Marks, motion: Motion, time: float) -> Marks:
    if not len(marks):
        return marks
    pivot, turn = motion.pose(time)
    return m.moved(marks, pivot - motion.pivot * turn, turn)
