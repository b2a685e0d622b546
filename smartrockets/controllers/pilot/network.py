"""The evolved part of a pilot: one small network, which is asked the same questions about every ray.

Its *vote* says how much the pilot wants to go that way, and its *pace* how hard to thrust if it does. Its
*push* is a reflex along the ray, whichever way wins. Their sum is the thrust that it wishes for.
Its *alarms*, one for a gentle thrust along the ray and one for a hard one, then bend that wish toward the
thrusts that alarm it less.
"""

from typing import NamedTuple, Protocol

import numpy as np

from smartrockets.arrays import Array, Floats, Ints, Points
from smartrockets.controllers.pilot.outlook import THROTTLES, THRUSTS
from smartrockets.controllers.pilot.senses import INPUTS, RISKS
from smartrockets.controllers.pilot.sight import COS, RAYS, SIN

HIDDEN = 4
_SAME_FOR_ALL_RAYS = "bias", "squeeze", "exposure", "landing", "speed", "familiar"
_ALARMS = [[f"{risk}_{throttle}" for risk in RISKS] for throttle in THROTTLES]
_HIDDEN = [name for name in INPUTS if not any(name in alarm for alarm in _ALARMS)]
_VOTE = [name for name in _HIDDEN if name not in (*_SAME_FOR_ALL_RAYS, "drag", "urgency", "overshoot")]
_PACE = [*_SAME_FOR_ALL_RAYS, "room", "tight", "berth", "swerve", "along", "threat", "goal_in_sight"]
_PUSH = ["near", "urgency", "along", "drag", "threat", "force", "overshoot"]
_WIRED = np.array(
    [[name in wired for name in INPUTS] for wired in (_VOTE, _PACE, _PUSH, *_ALARMS, *[_HIDDEN] * HIDDEN)]
)
"""Which inputs reach each answer and each hidden unit. With all wired to all, a school learns more slowly."""
_GAINS = np.array([8, 0.7, 1, 30, 30, *[0.5] * HIDDEN], np.float32)[:, None]
_HIDDEN_GAINS = _GAINS[:2] / 4
"""The hidden units add to the vote and the pace."""
_LOYALTY = 8
"""The alarm that it takes to move the thrust a full throttle away from the wish."""

WEIGHTS = int(_WIRED.sum()) + 2 * HIDDEN
"""How many numbers make a pilot."""
LARGEST_WEIGHT = 100


class Decision(NamedTuple):
    votes: Array
    """Shape (rockets, RAYS): each ray's share of the vote."""
    heading: Points
    """The rays' directions, weighted by their votes."""
    thrust: Points
    """A length of 1 or more is full throttle."""


class Brains(Protocol):
    """Those of a swarm, one for each rocket."""

    def decide(self, rockets: Ints, inputs: Array) -> Decision: ...


def summed(lengths: Array) -> Points:
    """The sum of a vector of some length along each ray."""
    return (lengths * COS).sum(axis=1).astype(float) + 1j * (lengths * SIN).sum(axis=1)


def flies_backward(genome: Floats) -> bool:
    """It votes for the way that leads from its goal, and makes up for that with a negative pace."""
    weights = np.zeros(_WIRED.shape)
    weights[_WIRED] = genome[: -2 * HIDDEN]
    vote, pace = weights[:2]
    return bool(vote[INPUTS.index("bearing")] < -0.1 and pace[INPUTS.index("bias")] < 0)


class Networks:
    def __init__(self, genomes: Floats) -> None:
        first, second = np.split(genomes.astype(np.float32), [-2 * HIDDEN], axis=1)
        self._first = np.zeros((len(genomes), *_WIRED.shape), np.float32)
        self._first[:, _WIRED] = first
        self._first *= _GAINS
        self._second = second.reshape(len(genomes), 2, HIDDEN) * _HIDDEN_GAINS

    def decide(self, rockets: Ints, inputs: Array) -> Decision:
        # Each rocket has a small product of its own, so its rounding does not depend on the others.
        first = self._first[rockets] @ inputs.transpose(1, 0, 2)
        second = first[:, :2] + self._second[rockets] @ np.tanh(first[:, -HIDDEN:])
        vote, pace, push = second[:, 0], second[:, 1], first[:, 2]
        votes = _softmax(vote)
        wish = summed(votes * pace + push * (2 / RAYS))
        return Decision(votes, summed(votes), _dodged(wish, first[:, 3:-HIDDEN].reshape(len(rockets), -1)))


def _softmax(scores: Array) -> Array:
    # The floor keeps clear of subnormal numbers, which are slow.
    shares = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -30))
    return shares / shares.sum(axis=1, keepdims=True)


def _dodged(wish: Points, alarms: Array) -> Points:
    """The wish, moved as far as the alarms move the mean of the thrusts that are like it."""
    wish = wish / np.maximum(np.abs(wish), 1)
    gap = THRUSTS - wish.astype(np.complex64)[:, None]
    likeness = -_LOYALTY * (gap.real**2 + gap.imag**2)
    return wish + ((_softmax(likeness - alarms) - _softmax(likeness)) * THRUSTS).sum(axis=1)
