"""Gravity and collision for every Body."""

from ecsworld.bodies.stepper import step
from ecsworld.collision.bodies import Bodies
from ecsworld.components import Transform
from ecsworld.ecs.world import World
from ecsworld.maths import to_position


def physics(world: World, dt: float) -> None:
    bodies = world.resource(Bodies)
    bodies.sound_count = bodies.push_count = 0
    if not len(bodies):
        return
    awake, outside = bodies.update()
    if len(awake):
        step(world, awake, dt)
    if outside is not None:
        to_position(world.get(outside, Transform).position, f"The position of entity {outside}")
