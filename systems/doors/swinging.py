"""Swings the props that have a Door."""

from ecsworld.components import Transform
from ecsworld.components.doors import Door, DoorSwing
from ecsworld.core.time import Time
from ecsworld.doors.events import DoorMoved
from ecsworld.doors.leaf import Leaf, MovingDoors, turn_node
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Vec3
from ecsworld.player.events import PropUsed
from ecsworld.props.events import PropFailed, PropsBuilt
from ecsworld.props.placement import Placement

_LONGEST_STEP = 0.1
"""Of a swing, in one frame. With more, a door could jump over a body."""


def use_prop_door(world: World, event: PropUsed) -> None:
    entity, hit = event.entity, event.hit
    door, swing = world.try_get(entity, Door), world.try_get(entity, DoorSwing)
    if event.handled or door is None or swing is None or (leaf := _leaf(world, entity, door)) is None:
        return
    if leaf.includes(hit.primitive):
        user = world.get(event.by, Transform).position
        if not (door.one_way or swing.progress or leaf.recedes(user, door.angle)):
            door.angle = -door.angle
        door.open, event.handled = not door.open, True


def model_built(world: World, event: PropsBuilt) -> None:
    """A new model is in its rest pose."""
    for prop in world.resource(Store).having(Door, event.props):
        if (swing := world.try_get(prop, DoorSwing)) is not None:
            swing.degrees, swing.turned = 0.0, ()
        world.resource(MovingDoors).entities[prop] = None


def swinging(world: World, dt: float) -> None:
    if not (moving := world.resource(MovingDoors).entities):
        return
    start, end = world.resource(Time).span
    for entity in list(moving):
        del moving[entity]
        if _swing(world, entity, end - start):
            moving[entity] = None


def _swing(world: World, entity: Entity, seconds: float) -> bool:
    """Returns whether it has further to go."""
    door, swing = world.try_get(entity, Door), world.try_get(entity, DoorSwing)
    leaf = None if door is None else _leaf(world, entity, door)
    if swing is not None and (leaf is None or leaf.nodes != swing.turned):
        _put_back(world, entity, swing)
    if door is None and swing is not None:
        world.remove(entity, DoorSwing)
    if door is None or leaf is None:
        return False
    if swing is None:
        world.add(entity, swing := DoorSwing(float(door.open)))
    was_shut, goal = swing.progress == 0, float(door.open)
    if swing.progress != goal and seconds:
        step = min(seconds / door.seconds, _LONGEST_STEP) if door.seconds else 1.0
        progress = min(swing.progress + step, 1.0) if door.open else max(swing.progress - step, 0.0)
        # It waits for whoever is in its way, so it pushes nobody into a wall.
        if not leaf.would_hit_a_body(_degrees(door, progress) - swing.degrees):
            swing.progress = progress
    if (degrees := _degrees(door, swing.progress)) or swing.degrees:
        leaf.turn_to(degrees)
        swing.degrees, swing.turned = degrees, leaf.nodes
    if was_shut != (swing.progress == 0):
        world.emit(DoorMoved(leaf.world_hinge(), was_shut))
    return swing.progress != goal


def _degrees(door: Door, progress: float) -> float:
    """It starts and stops gently."""
    return door.angle * progress * progress * (3 - 2 * progress)


def _leaf(world: World, entity: Entity, door: Door) -> Leaf | None:
    """None while its model loads, and if that lacks the node."""
    placement = world.try_get(entity, Placement)
    if placement is None or not placement.built or placement.asset.error or world.try_get(entity, Transform) is None:
        return None
    try:
        return Leaf(world, placement, door)
    except BadValueError as error:
        world.emit(PropFailed(entity, "components", f"Its Door cannot swing. {error}"))
        return None


def _put_back(world: World, entity: Entity, swing: DoorSwing) -> None:
    if (placement := world.try_get(entity, Placement)) is not None:
        for number in filter(placement.nodes.__contains__, swing.turned):
            turn_node(world, placement, number, Vec3(), 0.0)
    swing.degrees, swing.turned = 0.0, ()
