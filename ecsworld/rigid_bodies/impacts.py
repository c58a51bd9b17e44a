"""Turns the forces of a step's contacts into Collided events."""

from __future__ import annotations

from typing import NamedTuple

from pyglm import glm

from ecsworld.ecs.entity import Entity
from ecsworld.maths import Vec3
from ecsworld.rigid_bodies.events import Collided
from ecsworld.rigid_bodies.library import rapier
from ecsworld.rigid_bodies.space import SLOWEST_IMPACT, RapierSpace
from ecsworld.rigid_bodies.table import RigidTable


class _Side(NamedTuple):
    """One of the two things in a contact, as it moved before the step. Its middle counts from the space's origin."""

    entity: Entity | None
    is_rigid: bool
    middle: Vec3
    velocity: Vec3
    spin: Vec3

    def velocity_at(self, point: Vec3) -> Vec3:
        return Vec3(self.velocity + glm.cross(self.spin, point - self.middle))


_BLOCKS = _Side(None, False, Vec3(), Vec3(), Vec3())


def impacts(table: RigidTable, space: RapierSpace, events: list[rapier.ContactForceEvent]) -> list[Collided]:
    """The hardest hit of each pair. Call it before the step's results are read into the table.

    Rapier's own event for a new contact would miss a box that slides into a wall: that and the floor are one collider.
    """
    found: dict[frozenset[Entity | None], Collided] = {}
    for event in events:
        first, second = (_side(table, space, each) for each in (event.collider1, event.collider2))
        if _top_speed(table, first, second) < SLOWEST_IMPACT:  # Most are the weight of a pile.
            continue
        if (pair := space.world.narrow_phase.contact_pair(event.collider1, event.collider2)) is None:
            continue
        if pair.collider1 != event.collider1:
            first, second = second, first
        speed, point = _hardest(space, pair, first, second)
        key = frozenset((first.entity, second.entity))
        if speed >= SLOWEST_IMPACT and (key not in found or speed > found[key].speed):
            a, b = sorted((first, second), key=lambda side: (-side.is_rigid, -glm.length(side.velocity)))
            assert a.entity is not None
            found[key] = Collided(a.entity, b.entity, point + Vec3(*space.origin), speed)
    return sorted(found.values(), key=lambda event: (event.a, event.b or 0))


def _side(table: RigidTable, space: RapierSpace, collider: rapier.ColliderHandle) -> _Side:
    if (handle := space.world.colliders[collider].parent) is None:
        return _BLOCKS
    if (row := space.row_of.item(handle.index)) < 0:
        body = space.world.rigid_bodies[handle]
        return _Side(space.props[handle.index], False, Vec3(*body.translation), Vec3(*body.linvel), Vec3(*body.angvel))
    entity, middle = Entity(table.motions.entities.item(row)), Vec3(*space.local(table.middles[row]))
    if table.waiting[row]:
        return _Side(entity, True, middle, Vec3(), Vec3())
    return _Side(
        entity, True, middle, Vec3(table.velocities.values[row].tolist()), Vec3(table.spins.values[row].tolist())
    )


def _top_speed(table: RigidTable, first: _Side, second: _Side) -> float:
    """No two points of theirs close faster than this."""
    speed = glm.distance(first.velocity, second.velocity)
    for side in first, second:
        if side.spin != _BLOCKS.spin:
            if not side.is_rigid or side.entity is None:
                return float("inf")
            speed += glm.length(side.spin) * glm.length(Vec3(table.halves[table.motions.row_of[side.entity]].tolist()))
    return speed


def _hardest(space: RapierSpace, pair: rapier.ContactPair, first: _Side, second: _Side) -> tuple[float, Vec3]:
    """The highest closing speed, and the middle of the points that have it: a flat landing has four."""
    hits = []
    for manifold in pair.manifolds:
        data = manifold.data
        normal = Vec3(*data.normal)
        for contact in data.solver_contacts:
            points = data.solver_contact_world_points(contact, space.world.rigid_bodies)
            point = Vec3(*points[first.is_rigid])
            hits.append((glm.dot(first.velocity_at(point) - second.velocity_at(point), normal), point))
    speed = max((each for each, _ in hits), default=0.0)
    hardest = [point for each, point in hits if each >= speed - 0.01] or [Vec3()]
    return speed, sum(hardest, Vec3()) / len(hardest)
