"""The evolved part of a pilot: one small network, which is asked the same three questions about every ray.

Its *vote* says how much the pilot wants to go that way, and its *pace* how hard to thrust if it does. Its
*push* is a reflex along the ray, whichever way wins. The thrust is the sum of them all.
"""

from typing import NamedTuple, Protocol

import numpy as np

from smartrockets.arrays import Array, Floats, Ints, Points
from smartrockets.controllers.pilot.senses import INPUTS
from smartrockets.controllers.pilot.sight import COS, RAYS, SIN

HIDDEN = 4
_SAME_FOR_ALL_RAYS = "bias", "squeeze", "exposure", "landing", "speed", "familiar"
_VOTE = [name for name in INPUTS if name not in (*_SAME_FOR_ALL_RAYS, "drag", "urgency", "overshoot")]
_PACE = [*_SAME_FOR_ALL_RAYS, "room", "tight", "berth", "swerve", "along", "threat", "goal_in_sight"]
_PUSH = ["near", "urgency", "along", "drag", "threat", "force", "overshoot"]
_WIRED = np.array([[name in wired for name in INPUTS] for wired in (_VOTE, _PACE, _PUSH, *[INPUTS] * HIDDEN)])
"""Which inputs reach each answer and each hidden unit. With all wired to all, a school learns more slowly."""
_GAINS = np.array([8, 0.7, 1, *[0.5] * HIDDEN], np.float32)[:, None]
_HIDDEN_GAINS = _GAINS[:2] / 4
"""The hidden units add to the vote and the pace."""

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
        second = first[:, :2] + self._second[rockets] @ np.tanh(first[:, 3:])
        vote, pace, push = second[:, 0], second[:, 1], first[:, 2]
        # The floor keeps clear of subnormal numbers, which are slow.
        votes = np.exp(np.maximum(vote - vote.max(axis=1, keepdims=True), -30))
        votes /= votes.sum(axis=1, keepdims=True)
        return Decision(votes, summed(votes), summed(votes * pace + push * (2 / RAYS)))
