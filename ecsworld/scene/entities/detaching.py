"""Detaches players and remaining props from a prop that is removed, and attaches them again if it returns."""

from collections.abc import Callable

from ecsworld.components import Parent, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.scene.entities.removed import DetachedChild


def detach_children(world: World, root: Entity, stays: Callable[[Entity], bool]) -> list[DetachedChild]:
    """Detaches the descendants of root that stay. Each keeps its position in the world."""
    detached, descendants = [], world.children(root)
    for entity in descendants:
        if not stays(entity):
            descendants += world.children(entity)
            continue
        parent, local = world.get(entity, Parent), world.try_get(entity, Transform) or Transform()
        placed = _world_transform(world, local, parent.entity)
        detached.append(DetachedChild(entity, parent, _copy(local), _copy(placed)))
        world.remove(entity, Parent)
        _assign(local, placed)
    return detached


def reattach_children(world: World, detached: list[DetachedChild]) -> None:
    """Attaches again those that have not been moved since."""
    for child in detached:
        transform = world.try_get(child.entity, Transform)
        unmoved = transform == child.placed and world.try_get(child.entity, Parent) is None
        if transform is not None and unmoved and world.alive(child.parent.entity):
            world.add(child.entity, child.parent)
            _assign(transform, child.local)


def _world_transform(world: World, local: Transform, parent: Entity) -> Transform:
    """Computed from the fields, since the matrices are a tick old."""
    parent_transform = world.try_get(parent, Transform) or Transform()
    position = parent_transform.position + parent_transform.rotation * (parent_transform.scale * local.position)
    placed = Transform(Vec3(position), parent_transform.rotation * local.rotation, parent_transform.scale * local.scale)
    return placed if (link := world.try_get(parent, Parent)) is None else _world_transform(world, placed, link.entity)


def _copy(transform: Transform) -> Transform:
    return Transform(transform.position, transform.rotation, transform.scale)


def _assign(target: Transform, source: Transform) -> None:
    target.position, target.rotation, target.scale = source.position, source.rotation, source.scale
