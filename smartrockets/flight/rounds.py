"""A round of flight: some rockets fly a few genes, and what happened is written into their `Flights`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from smartrockets.arrays import Floats, Ints, Points, parts_of
from smartrockets.flight.bodies import BATCH
from smartrockets.flight.clock import GENE_STEPS
from smartrockets.flight.flights import Flights, Outcome
from smartrockets.flight.goals import checkpoints_in
from smartrockets.flight.shapes import Touch
from smartrockets.flight.stretch import Contacts
from smartrockets.flight.world import Advance, Rockets, World

_MOST_PATHS = 4096
"""The most rockets whose paths are held at once."""


class Rounds(NamedTuple):
    world: World
    flights: Flights
    powered: Floats | None
    """For every rocket, the step at which its fuel runs out."""
    stop: int
    """The gene that no rocket begins."""

    def fly(self, rockets: Ints, count: int) -> int:
        """Fly on by `count` genes, or through the first in which a rocket bounces. Returns how many did."""
        bounced = 0
        for some in parts_of(rockets, _MOST_PATHS):
            for again in parts_of(self._advance(self.world.glide, some, count), BATCH):
                self._advance(self.world.bounce, again, 1)
                bounced += len(again)
        return bounced

    def _advance(self, fly: Callable[[Rockets, Floats], Advance], rockets: Ints, count: int) -> Ints:
        """Returns those that were about to bounce, and are left where that gene begins."""
        world, flights, powered, stop = self
        length, states = flights.genes.shape[1], flights.states.reshape(-1, 2)
        clock = flights.steps[rockets]
        # A rocket that gets to the stop within this round repeats its last gene; what follows is thrown away.
        gene = clock // GENE_STEPS + np.arange(count)[:, None]
        genes = flights.genes.reshape(-1, 3).take(np.minimum(gene, stop - 1) + rockets * length, axis=0)
        places = gene * len(flights) + rockets
        state = states.take(places[0], axis=0)
        stage = flights.stage_at(rockets, clock) if world.goals.staged else None
        lasting = None if powered is None else powered[rockets]
        flown = fly(Rockets(state[:, 0], state[:, 1], clock, stage, lasting), genes)
        flights.integrated += flown.integrated

        real, (positions, velocities) = gene < stop, states[len(flights) :].T
        places = places[real]
        positions[places] = flown.path[GENE_STEPS::GENE_STEPS][real]
        velocities[places] = flown.velocities[1:][real]
        steps, contacts = np.minimum(clock + count * GENE_STEPS, stop * GENE_STEPS), flown.contacts
        at, again = clock[contacts.rocket] + contacts.step, rockets[:0]
        if world.bounces:
            bounces = (contacts.touch == Touch.BOUNCE.value) & (at < stop * GENE_STEPS)
            steps[contacts.rocket[bounces]] = at[bounces] // GENE_STEPS * GENE_STEPS
            again = rockets[contacts.rocket[bounces]]
        flights.steps[rockets] = steps
        if len(done := rockets[steps == stop * GENE_STEPS]):
            flights.last[done], flights.last_velocity[done] = flights.states[stop, done].T
            flights.outcome[done] = Outcome.TIMED_OUT if stop == length else Outcome.FLYING
        if len((touches := flown.touches).rocket):
            when = clock[touches.rocket] + touches.step + 1
            real = when <= steps[touches.rocket]
            flights.touched[rockets[touches.rocket[real]], touches.touch[real]] = when[real]
        if len(at):
            ended, ends = (
                Contacts(rockets[contacts.rocket], at, contacts.fraction, contacts.touch),
                flown.ends,
            )
            if np.count_nonzero(real := at < steps[contacts.rocket]) < len(at):
                ended, ends = ended.take(real), ends[:, real]
            self._end(ended, *ends)
        return again

    def _end(self, contacts: Contacts, position: Points, velocity: Points) -> None:
        """Contacts whose rockets and steps are numbered as in `flights`."""
        world, flights, goals, ended = self.world, self.flights, self.world.goals, contacts.rocket
        flights.outcome[ended] = Outcome.CRASHED
        flights.steps[ended], flights.unused[ended] = contacts.step + 1, 1 - contacts.fraction
        flights.last[ended], flights.last_velocity[ended] = position, velocity

        tied = (
            np.abs(position - world.target) <= world.target_reach + 1e-9
        )  # with an obstacle, the target wins
        if goals.checkpoints:
            tied &= checkpoints_in(flights.stage_at(ended, contacts.step)) == goals.checkpoints
        if len(landed := ended[(contacts.touch == Touch.TARGET.value) | tied]):
            too_fast = np.abs(flights.last_velocity[landed]) > goals.max_speed + 1e-9
            flights.too_fast[landed], flights.outcome[landed[~too_fast]] = too_fast, Outcome.ARRIVED
