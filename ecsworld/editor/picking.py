"""Raycasts for prop mode: the prop under the crosshair, and the point to stand one on."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from pyglm import glm

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.voxels import Voxels
from ecsworld.collision.physics import Physics
from ecsworld.components import Parent, Player, Transform
from ecsworld.components.player import PlayerState
from ecsworld.components.ray_hits import RayHit
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.editor.markers import aimed_marker
from ecsworld.maths import Vec3
from ecsworld.player.local import local_player
from ecsworld.player.sight import line_of_sight
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.voxel.storage.store import VoxelStore

REACH = 96.0
"""Blocks."""
_EPSILON = 1e-3
_MAX_PLANTS = 64
_PLANT_SKIP = 0.25
"""Blocks by which a ray moves on after it has met a plant."""


@dataclass(frozen=True, slots=True)
class ViewRay:
    eye: Vec3
    direction: Vec3
    ahead: Vec3
    """The world's horizontal axis that is nearest to the way the player faces."""
    ignored: tuple[Entity, ...]
    """The player and its cameras, with whatever is attached to them."""

    @property
    def right(self) -> Vec3:
        return Vec3(-self.ahead.z, 0, self.ahead.x)

    def is_close_to(self, other: "ViewRay | None") -> bool:
        return other is not None and self.direction == other.direction and glm.distance(self.eye, other.eye) < _EPSILON


def view_ray(world: World) -> ViewRay | None:
    if (entity := local_player(world)) is None or (state := world.try_get(entity, PlayerState)) is None:
        return None
    player = world.get(entity, Player)
    sight = line_of_sight(world, entity, player, world.get(entity, Transform), state)
    quarter = math.radians(round(player.yaw / 90) * 90)
    ahead = Vec3(-round(math.sin(quarter)), 0, -round(math.cos(quarter)))
    return ViewRay(sight.start, sight.direction, ahead, sight.ignored)


def aimed_prop(world: World, ray: ViewRay) -> Entity | None:
    """Only what the scene places counts. A hit on a child that a plugin added selects its parent."""
    block = _raycast_solid(world, ray)
    reach = REACH if block is None else block.distance + _EPSILON
    physics, opened = world.resource(Physics), world.resource(OpenScene)
    hit = physics.raycast(ray.eye, ray.direction, reach, ignore=ray.ignored, blocks=False, non_solid=True)
    marker = aimed_marker(world, ray.eye, ray.direction, reach if hit is None else hit.distance)
    entity = marker or (None if hit is None else hit.prop)
    while entity is not None and opened.anchor_of(entity) not in opened.specs:
        parent = world.try_get(entity, Parent)
        entity = None if parent is None else parent.entity
    return entity


def drop_point(
    world: World, ray: ViewRay, fallback_distance: float, dragged: Collection[Entity] = (), grounded: bool = False
) -> Vec3:
    """The point under the crosshair, or else one in mid-air. A grounded prop ignores other props."""
    hit = _raycast_solid(world, ray)
    if not grounded:
        ignore = *ray.ignored, *dragged
        reach = REACH if hit is None else hit.distance
        hit = world.resource(Physics).raycast(ray.eye, ray.direction, reach, ignore=ignore, blocks=False) or hit
    return ray.eye + ray.direction * fallback_distance if hit is None else hit.point


def is_ground(world: World, ray: ViewRay, point: Vec3) -> bool:
    """Whether [x, z] would put a prop at this drop_point. In mid-air, the ground below is what is meant."""
    surface = world.resource(VoxelStore).landscape.surface(point.x, point.z)
    if surface is None:
        return False
    if drop_point(world, ray, 0.0) == ray.eye:
        return True
    block = _raycast_solid(world, ray)
    on_block = block is not None and block.point == point
    # The side of a step counts, and so does the bed of a lake, but not a cave's floor.
    wet = world.resource(Voxels).get((point.x, surface - 0.5, point.z)) == "water" and point.y < surface
    return abs(point.y - surface) < _EPSILON or (on_block and (abs(point.y - surface) < 1 or wet))


def _raycast_solid(world: World, ray: ViewRay) -> RayHit | None:
    """Passes through grass and flowers."""
    voxels, blocks, start = world.resource(Voxels), world.resource(BlockIds), 0.0
    for _ in range(_MAX_PLANTS):
        hit = voxels.raycast(ray.eye + ray.direction * start, ray.direction, max(REACH - start, 0))
        if hit is None:
            return None
        if blocks.type(hit.block).solid:
            point = Vec3(hit.point)
            if start and not hit.distance:  # The step past a plant ended in the block that it grows on.
                point.y = hit.position[1] + 1
            return RayHit(point, Vec3(*hit.normal), start + hit.distance, hit)
        start += hit.distance + _PLANT_SKIP
    return None
