"""Flying the rockets of a task, gene by gene."""

import math

from smartrockets.arrays import Array
from smartrockets.compiled import Record, compiled, inlined
from smartrockets.flight.clock import GENE_STEPS
from smartrockets.flight.goals import NEVER
from smartrockets.flight.kernel import chipmunk
from smartrockets.flight.kernel.nearby import room_at
from smartrockets.flight.kernel.stepping import step
from smartrockets.flight.tables import Course, Outcome, Scratch, Swarm, Task


@compiled
def fly(course: Course, swarm: Swarm, task: Task, scratch: Scratch) -> int:
    """Returns how many steps pymunk took."""
    rocket, steps = scratch.rocket[0], 0
    rocket.body, rocket.looked_from = chipmunk.new_body(course), math.inf
    for row in range(len(task.rockets)):
        _fly_one(course, swarm, task, scratch, row)
        steps += rocket.clock - task.first[row] * GENE_STEPS
    chipmunk.free_body(course, rocket.body)
    return steps


@inlined
def _fly_one(course: Course, swarm: Swarm, task: Task, scratch: Scratch, row: int) -> None:
    rocket, index, tracing = scratch.rocket[0], task.rockets[row], len(task.paths) > 0
    powered = task.powered[row] if len(task.powered) else math.inf
    _resume(course, swarm, scratch, index, task.first[row])
    for gene in range(task.first[row], task.stop[row]):
        thrust = _thrust(course, swarm.genes[index, gene])
        for within in range(GENE_STEPS):
            if tracing:
                task.paths[row, within] = rocket.position
            if rocket.outcome == Outcome.FLYING:
                step(course, scratch, thrust * min(max(powered - rocket.clock, 0), 1))
        if tracing:
            task.paths[row, GENE_STEPS] = rocket.position
            return
        if rocket.outcome != Outcome.FLYING:
            break
        swarm.states[gene + 1, index, 0], swarm.states[gene + 1, index, 1] = rocket.position, rocket.velocity
    _record(swarm, index, rocket, scratch.touched)


@inlined
def _thrust(course: Course, gene: Array) -> complex:
    size, power = math.hypot(gene[0], gene[1]), gene[2] * course.thrust
    return complex(gene[0] / size * power, gene[1] / size * power) if size else 0j


@inlined
def _resume(course: Course, swarm: Swarm, scratch: Scratch, index: int, gene: int) -> None:
    """Make the rocket in `scratch` one of the swarm, as it was when a gene began."""
    rocket = scratch.rocket[0]
    rocket.position, rocket.velocity = swarm.states[gene, index, 0], swarm.states[gene, index, 1]
    rocket.clock, rocket.stage, rocket.outcome = gene * GENE_STEPS, 0, Outcome.FLYING.value
    rocket.unused, rocket.too_fast, rocket.room = 0, False, room_at(course, scratch, rocket.position)
    for goal in range(len(scratch.touched)):
        had = swarm.touched[index, goal] <= rocket.clock
        scratch.touched[goal] = swarm.touched[index, goal] if had else NEVER
        rocket.stage += course.goals[goal].gain if had else 0
    chipmunk.place(course, rocket.body, rocket.position, rocket.velocity)


@inlined
def _record(swarm: Swarm, index: int, rocket: Record, touched: Array) -> None:
    timed_out = rocket.outcome == Outcome.FLYING and rocket.clock == swarm.genes.shape[1] * GENE_STEPS
    swarm.outcome[index] = Outcome.TIMED_OUT.value if timed_out else rocket.outcome
    swarm.steps[index], swarm.unused[index], swarm.too_fast[index] = (
        rocket.clock,
        rocket.unused,
        rocket.too_fast,
    )
    swarm.last[index], swarm.last_velocity[index] = rocket.position, rocket.velocity
    for goal in range(len(touched)):
        swarm.touched[index, goal] = touched[goal]
