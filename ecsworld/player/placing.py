"""Where a block goes when a player places it, and in which state."""

import math

from pyglm import glm

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Body, DroppedItem, Transform
from ecsworld.components.ray_hits import RayHit, VoxelHit
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import WORLD_LIMIT, Cell, Vec3
from ecsworld.physics.sweep import overlaps, shifted, standing_box
from ecsworld.voxel.block_types.definitions import BlockType
from ecsworld.voxel.block_types.placement import Click, can_hold, free_edge, is_half_of, properties_when_placed
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.cells import plus
from ecsworld.voxel.layout import AIR, DOWN, HEIGHT, NORMALS, UP
from ecsworld.voxel.storage.store import VoxelStore


def planned_placement(world: World, hit: RayHit, name: str, yaw: float) -> tuple[Cell, int] | None:
    """The cell and the id, or None if that block cannot go there."""
    blocks, store = world.resource(BlockIds), world.resource(VoxelStore)
    try:
        held = blocks.states[blocks.id(name)]
    except BadValueError:
        return None  # The slot keeps the name of a block whose plugin is missing.
    if (block := held.type).placeholder or held is blocks.states[AIR]:
        return None
    cell, normal = _beside_prop(hit) if hit.voxel is None else _beside_block(store, hit.voxel, block)
    x, y, z = hit.point - Vec3(*cell)
    click = Click(normal, (x, y, z), yaw, lambda offset: store.state(plus(cell, offset)))
    kept = there if is_half_of(there := store.state(cell), block) else held
    own = {key: kept.properties[key] for key, _ in block.own_states}
    number = blocks.id_with(block, own | properties_when_placed(block, click))
    state = blocks.states[number]
    # A bed outlasts its floor, but is not put where it would float.
    support = NORMALS[DOWN] if block.shape == "bed" else state.support
    stacks = block.submerged and click.state_at(NORMALS[DOWN]).type is block
    if support is not None and not stacks and not can_hold(click.state_at(support), support):
        return None
    return (cell, number) if all(_has_room(world, store, each, state) for each in cells_of(cell, state)) else None


def paired_door(world: World, cell: Cell, state: BlockState) -> dict[Cell, int]:
    """What to write so that a lone door, whose hinge touches the free edge of this new one, pairs with it."""
    if state.type.shape != "door":
        return {}
    store, way = world.resource(VoxelStore), free_edge(state)
    paired = {"hinge": "right" if state.properties["hinge"] == "left" else "left"}
    beside, beyond = (store.state(plus(cell, way, steps)) for steps in (1, 2))
    if beside is not state or beyond.type.shape == "door":
        return {}
    return {plus(cell, way): world.resource(BlockIds).id_with(state.type, state.properties | paired)}


def cells_of(cell: Cell, state: BlockState) -> list[Cell]:
    return [cell] if state.other_cell is None else [cell, plus(cell, state.other_cell)]


def _beside_block(store: VoxelStore, hit: VoxelHit, block: BlockType) -> tuple[Cell, Cell]:
    """The cell that a new block goes in, and the normal of the face that it goes on."""
    state = store.state(hit.position)
    if block.submerged and state.type is block:
        return plus(hit.position, NORMALS[UP]), NORMALS[UP]
    if state.type.replaceable and state.type.shape != "liquid":
        return hit.position, NORMALS[UP]
    if is_half_of(state, block) and hit.normal[1] == (1 if state.properties["half"] == "bottom" else -1):
        return hit.position, hit.normal
    return plus(hit.position, hit.normal), hit.normal


def _beside_prop(hit: RayHit) -> tuple[Cell, Cell]:
    """A prop's surface is off the grid, so the block goes in the nearest cell that is mostly on this side of it."""
    normal = max(NORMALS[:6], key=lambda way: glm.dot(Vec3(*way), hit.normal))
    x, y, z = hit.point + Vec3(*normal) * 0.499
    return (math.floor(x), math.floor(y), math.floor(z)), normal


def _has_room(world: World, store: VoxelStore, cell: Cell, state: BlockState) -> bool:
    if not 0 <= cell[1] < HEIGHT or max(map(abs, cell)) > WORLD_LIMIT:
        return False
    there = store.state(cell)
    if not there.type.replaceable and not is_half_of(there, state.type):
        return False
    # A cell holds one block, so a torch or a flower would leave a dry cube in the water.
    if there.type.liquid and not state.solid and not state.type.liquid:
        return False
    # A sea plant's cell is a source, so anywhere else it would make a spring.
    if state.type.submerged and (there.type.liquid != "water" or there.properties.get("level", "source") != "source"):
        return False
    for _, (transform, body) in world.query(Transform, Body, without=DroppedItem):
        occupied = standing_box(tuple(transform.position), body.width, body.height)
        if any(overlaps(occupied, shifted(box, cell)) for box in state.collision):
            return False
    return True
