"""Finds the entity under a pixel of the view, with whichever parts the app has."""

from collections.abc import Sequence

import numpy as np
from pyglm import glm

from ecsworld.block_ticks.block_entities import BlockEntities
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.voxels import Voxels
from ecsworld.collision.physics import Physics
from ecsworld.collision.picking import at_the_eye, ray_through
from ecsworld.components import Body, Controlled, Prop, Transform
from ecsworld.core.input import Input
from ecsworld.core.view import View
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3

REACH = 1000.0
_MAX_PLANTS, _PLANT_SKIP = 64, 0.25
_TIE = 1e-3
"""A prop that is flush with a block wins."""


def entity_at(world: World, pixel: Sequence[float]) -> Entity | None:
    """The nearest prop, body with no model, or block with an entity. A solid block hides what is behind it."""
    if world.try_resource(View) is None or (ray := ray_through(world, pixel)) is None:
        return None
    eye, direction, ignored = ray[0], ray[1] / glm.length(ray[1]), at_the_eye(world)
    if world.resource(Input).capture:  # In third person, the player stands before the crosshair.
        ignored += [player for player, _ in world.query(Controlled)]
    found, reach = _block_on_ray(world, eye, direction)
    if (physics := world.try_resource(Physics)) is not None:
        hit = physics.raycast(eye, direction, reach + _TIE, ignore=ignored, blocks=False, non_solid=True)
        found, reach = (found, reach) if hit is None else (hit.prop, hit.distance)
    return _body_on_ray(world, eye, direction, reach, ignored) or found


def _block_on_ray(world: World, eye: Vec3, direction: Vec3) -> tuple[Entity | None, float]:
    """Its entity and its distance. The ray passes through grass and flowers that have no entity."""
    voxels, entities, start = world.try_resource(Voxels), world.try_resource(BlockEntities), 0.0
    for _ in range(_MAX_PLANTS):
        if voxels is None or (hit := voxels.raycast(eye + direction * start, direction, max(REACH - start, 0))) is None:
            return None, REACH
        entity = None if entities is None else entities.find(hit.position)
        if entity is not None or world.resource(BlockIds).type(hit.block).solid:
            return entity, start + hit.distance
        start += hit.distance + _PLANT_SKIP
    return None, start


def _body_on_ray(world: World, eye: Vec3, direction: Vec3, reach: float, ignored: list[Entity]) -> Entity | None:
    with world.columns(Body, Transform, without=Prop) as (entities, (bodies, transforms)):
        half = np.column_stack([bodies.width, bodies.height, bodies.width]) / 2
        middles = transforms.position + half * (0, 1, 0) - tuple(eye)
    with np.errstate(all="ignore"):
        sides = np.array([middles - half, middles + half]) / tuple(direction)
        enters, leaves = sides.min(axis=0).max(axis=1), sides.max(axis=0).min(axis=1)
    met = np.flatnonzero((enters > 0) & (enters <= leaves) & (enters < reach) & ~np.isin(entities, ignored))
    return Entity(int(entities[met[enters[met].argmin()]])) if len(met) else None
