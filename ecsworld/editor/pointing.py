"""What the crosshair means in prop mode: a prop to select, or a place to stand one."""

import math
from dataclasses import dataclass

from pyglm import glm

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.voxels import RayHit, Voxels
from ecsworld.collision.physics import Physics
from ecsworld.components import Parent, Player, Transform
from ecsworld.components.player import FollowsPlayer, Stance
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, heading
from ecsworld.scene.entities.spawning import OpenScene
from ecsworld.voxel.storage.store import VoxelStore

REACH = 96.0
"""Blocks."""
_STILL = 1e-3
_MOST_PLANTS = 64
_PAST = 0.25
"""Blocks by which a ray moves on after it has met a plant."""


@dataclass(frozen=True, slots=True)
class Sight:
    eye: Vec3
    direction: Vec3
    ahead: Vec3
    """The world's horizontal axis that is nearest to the way the player faces."""
    own: tuple[Entity, ...]
    """What the player wears or holds, which is not in the way."""

    @property
    def right(self) -> Vec3:
        return Vec3(-self.ahead.z, 0, self.ahead.x)

    def is_like(self, other: "Sight | None") -> bool:
        return other is not None and self.direction == other.direction and glm.distance(self.eye, other.eye) < _STILL


def sight(world: World) -> Sight | None:
    for entity, (player, transform, stance) in world.query(Player, Transform, Stance)[:1]:
        quarter = math.radians(round(player.yaw / 90) * 90)
        return Sight(
            transform.position + Vec3(0, player.eye_height - stance.eye_drop, 0),
            heading(player.yaw, player.pitch) * Vec3(0, 0, -1),
            Vec3(-round(math.sin(quarter)), 0, -round(math.cos(quarter))),
            (entity, *(camera for camera, _ in world.query(FollowsPlayer))),
        )
    return None


def aimed_prop(world: World, sight: Sight) -> Entity | None:
    """One of the scene's. What a plugin has hung on it counts as part of it."""
    block = _solid_block(world, sight)
    reach = REACH if block is None else block.distance + _STILL
    physics, specs = world.resource(Physics), world.resource(OpenScene).specs
    hit = physics.raycast(sight.eye, sight.direction, reach, ignore=sight.own, blocks=False, non_solid=True)
    entity = None if hit is None else hit.prop
    while entity is not None and entity not in specs:
        parent = world.try_get(entity, Parent)
        entity = None if parent is None else parent.entity
    return entity


def footing(
    world: World, sight: Sight, otherwise: float, carried: Entity | None = None, grounded: bool = False
) -> Vec3:
    """The point under the crosshair, or one that far away if there is none. A grounded prop stands on no other."""
    hit = _solid_block(world, sight)
    if not grounded:
        ignore = sight.own if carried is None else (*sight.own, carried)
        reach = REACH if hit is None else hit.distance
        hit = world.resource(Physics).raycast(sight.eye, sight.direction, reach, ignore=ignore, blocks=False) or hit
    return sight.eye + sight.direction * otherwise if hit is None else hit.point


def is_ground(world: World, sight: Sight, point: Vec3) -> bool:
    """Whether [x, z] would put a prop where footing's point is. In mid-air, the ground below is what is meant."""
    surface = world.resource(VoxelStore).landscape.surface(point.x, point.z)
    if surface is None:
        return False
    if footing(world, sight, 0.0) == sight.eye:
        return True
    block = _solid_block(world, sight)
    on_block = block is not None and block.point == point
    # The side of a step counts, and so does the bed of a lake, but not a cave's floor.
    wet = world.resource(Voxels).get((point.x, surface - 0.5, point.z)) == "water" and point.y < surface
    return abs(point.y - surface) < _STILL or (on_block and (abs(point.y - surface) < 1 or wet))


def _solid_block(world: World, sight: Sight) -> RayHit | None:
    """Grass and flowers hide nothing, and hold nothing up."""
    voxels, blocks, start = world.resource(Voxels), world.resource(BlockIds), 0.0
    for _ in range(_MOST_PLANTS):
        hit = voxels.raycast(sight.eye + sight.direction * start, sight.direction, max(REACH - start, 0))
        if hit is None:
            return None
        if blocks.type(hit.block).solid:
            point = Vec3(hit.point)
            if start and not hit.distance:  # The step past a plant ended in the block that it grows on.
                point.y = hit.position[1] + 1
            return RayHit(point, Vec3(*hit.normal), start + hit.distance, hit)
        start += hit.distance + _PAST
    return None
