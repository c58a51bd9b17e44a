"""Players, and props that stay in the scene, which the game has attached to a prop that leaves it."""

from collections.abc import Callable

from ecsworld.components import Parent, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.scene.absence import Rider


def set_down(world: World, root: Entity, stays: Callable[[Entity], bool]) -> list[Rider]:
    """Detaches those under root that stay. Each keeps its place in the world."""
    riders, family = [], world.children(root)
    for member in family:
        if not stays(member):
            family += world.children(member)
            continue
        parent, local = world.get(member, Parent), world.try_get(member, Transform) or Transform()
        placed = _in_world(world, local, parent.entity)
        riders.append(Rider(member, parent, _copy(local), _copy(placed)))
        world.remove(member, Parent)
        _assign(local, placed)
    return riders


def pick_up(world: World, riders: list[Rider]) -> None:
    """Attaches again those that have not been moved since."""
    for rider in riders:
        transform = world.try_get(rider.entity, Transform)
        loose = transform == rider.placed and world.try_get(rider.entity, Parent) is None
        if transform is not None and loose and world.alive(rider.parent.entity):
            world.add(rider.entity, rider.parent)
            _assign(transform, rider.local)


def _in_world(world: World, local: Transform, parent: Entity) -> Transform:
    """From the fields, since the matrices are a tick old."""
    above = world.try_get(parent, Transform) or Transform()
    position = above.position + above.rotation * (above.scale * local.position)
    placed = Transform(Vec3(position), above.rotation * local.rotation, above.scale * local.scale)
    return placed if (link := world.try_get(parent, Parent)) is None else _in_world(world, placed, link.entity)


def _copy(transform: Transform) -> Transform:
    return Transform(transform.position, transform.rotation, transform.scale)


def _assign(target: Transform, source: Transform) -> None:
    target.position, target.rotation, target.scale = source.position, source.rotation, source.scale
