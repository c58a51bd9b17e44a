"""What a player's line of sight meets. A creature is small and moves, so it is met by a box around its Body too."""

import math

from pyglm import glm

from ecsworld.collision.bodies import Bodies
from ecsworld.collision.physics import Physics
from ecsworld.components import Animation, DroppedItem, Health, Prop
from ecsworld.components.ray_hits import RayHit
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.physics.rays import intersect_box
from ecsworld.physics.sweep import shifted, standing_box
from ecsworld.player.sight import Sight
from ecsworld.voxel.storage.store import VoxelStore

MARGIN = 0.2
"""Blocks by which the aim may miss a creature's Body."""
WIDEST_CREATURE = 3.0
"""Anything wider is easy to hit, and its box would hide too much."""


def first_target(world: World, sight: Sight, reach: float, liquids: bool) -> RayHit | None:
    ignored, creature = [*sight.ignored], None
    if Prop in world.resource(Store).holders:
        ignored += (entity for entity, _ in world.query(DroppedItem, Prop))
        creature = _first_creature(world, sight, reach, ignored)
    # Meeting an animated model's triangles costs far more than its box, and a blow needs no more than that.
    if creature is not None and creature.prop is not None and world.try_get(creature.prop, Health) is not None:
        ignored.append(creature.prop)
        reach = creature.distance  # Only what is in front of it matters now.
    hit = world.resource(Physics).raycast(sight.start, sight.direction, reach, ignore=ignored, liquids=liquids)
    if creature is None or (hit is not None and hit.prop == creature.prop):
        return hit
    return hit if _shields(world, sight, hit, creature, ignored) else creature


def _first_creature(world: World, sight: Sight, reach: float, ignored: list[Entity]) -> RayHit | None:
    bodies, start, end = world.resource(Bodies), sight.start, sight.start + sight.direction * reach
    rows = bodies.within([*(glm.min(start, end) - MARGIN), *(glm.max(start, end) + MARGIN)])
    widths, heights = bodies.table.by_name["width"].values, bodies.table.by_name["height"].values
    hits = []
    for row in rows[bodies.states["is_prop"][rows]].tolist():
        feet, width, height = bodies.feet[row].tolist(), widths.item(row), heights.item(row)
        offset = Vec3(feet[0], feet[1] + height / 2, feet[2]) - start
        along = glm.dot(offset, sight.direction)
        # Most are nowhere near the line.
        if glm.length2(offset) - along**2 > (width + height / 2 + 2 * MARGIN) ** 2 or width > WIDEST_CREATURE:
            continue
        if (entity := bodies.entity(row)) not in ignored and _is_creature(world, bodies, row):
            box = standing_box(feet, width, height)
            grown = [side + (MARGIN if axis >= 3 else -MARGIN) for axis, side in enumerate(box)]
            direct = intersect_box(tuple(start), tuple(sight.direction), box)
            if (crossing := direct or intersect_box(tuple(start), tuple(sight.direction), grown)) is not None:
                # A near miss counts only abreast of it, or the margin would reach through a door.
                distance = crossing[0] if direct else max(crossing[0], min(along, crossing[1]))
                hits.append((direct is None, distance, crossing[2], entity))
    if (best := min((hit for hit in hits if 0 < hit[1] <= reach), default=None)) is None:
        return None
    _, distance, axis, entity = best
    normal = Vec3()
    normal[axis] = -math.copysign(1, sight.direction[axis])
    return RayHit(start + sight.direction * distance, normal, distance, prop=entity)


def _is_creature(world: World, bodies: Bodies, row: int) -> bool:
    entity, state = bodies.entity(row), bodies.states[row]
    if world.try_get(entity, Health) is not None:
        return True
    return bool(state["is_solid"] and (state["is_agent"] or world.try_get(entity, Animation) is not None))


def _shields(world: World, sight: Sight, hit: RayHit | None, creature: RayHit, ignored: list[Entity]) -> bool:
    """Whether anything but plants is in front of the creature."""
    start, way, left = sight.start, sight.direction, creature.distance
    while hit is not None and hit.distance < left and hit.prop != creature.prop:
        if hit.voxel is None or world.resource(VoxelStore).state(hit.voxel.position).type.shape != "plant":
            return True
        crossing = intersect_box(tuple(start), tuple(way), shifted((0, 0, 0, 1, 1, 1), hit.voxel.position))
        past = (hit.distance if crossing is None else crossing[1]) + 1e-6
        start, left = start + way * past, left - past
        hit = world.resource(Physics).raycast(start, way, left, ignore=ignored) if left > 0 else None
    return False
