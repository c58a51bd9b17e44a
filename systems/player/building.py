"""Breaks, places and uses blocks, as each player's Intent says."""

import math

from pyglm import glm

from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.edit_cause import cause_scope
from ecsworld.blocks.events import BlockBroken, BlockEdit, BlockPlaced, BlocksAboutToChange, BlockUsed
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Body, Hotbar, Intent, Player, Transform
from ecsworld.components.player import Aim, PlayerState
from ecsworld.components.ray_hits import RayHit, VoxelHit
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import WORLD_LIMIT, Cell, Vec3
from ecsworld.physics.sweep import overlaps, shifted, standing_box
from ecsworld.voxel.block_types.placement import properties_when_placed
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.layout import AIR, HEIGHT, NORMALS, UP
from ecsworld.voxel.storage.store import VoxelStore

REPEAT = 0.25
"""Seconds between edits while a button is held."""


def building(world: World, dt: float) -> None:
    for entity, (intent, state, aim, player, hotbar) in world.query(Intent, PlayerState, Aim, Player, Hotbar):
        # A handler of an earlier player's edit may have despawned this one.
        if aim.hit is not None and (intent.dig or intent.use) and world.alive(entity):
            # What the block's behaviours and the handlers write is undone with the edit. Nothing later is.
            with cause_scope(world.resource(VoxelStore)):
                _build(world, entity, intent, state, aim.hit, hotbar, player.yaw)
        state.was_digging, state.was_using = intent.dig, intent.use


def _build(
    world: World, by: Entity, intent: Intent, state: PlayerState, hit: RayHit, hotbar: Hotbar, yaw: float
) -> None:
    now, voxel = world.resource(Time).elapsed, hit.voxel
    # Another player may have changed the block since this one aimed.
    if voxel is not None and _state_at(world, voxel.position).type.name != voxel.block:
        return
    repeats = now - state.last_edit > REPEAT
    if intent.dig and (repeats or not state.was_digging):
        if voxel is not None:
            _break(world, by, voxel.position)
    elif voxel is not None and voxel.block in world.resource(BlockBehaviours).by_name["on_use"] and not intent.sneak:
        if not intent.use or state.was_using:
            return
        _use(world, by, voxel)
        now = math.inf  # The button that is still down must not go on to place a block.
    elif hotbar.slots and intent.use and (repeats or not state.was_using):
        cell, normal = _beside_prop(hit) if voxel is None else _beside_block(world, voxel)
        _place(world, by, cell, normal, hit.point, hotbar.slots[hotbar.selected % len(hotbar.slots)], yaw)
    else:
        return
    state.last_edit = now


def _use(world: World, by: Entity, hit: VoxelHit) -> None:
    world.resource(BlockBehaviours).run(world, "on_use", hit.block, hit.position)
    world.emit(BlockUsed(hit.position, hit.block, by=by))


def _break(world: World, by: Entity, cell: Cell) -> None:
    block = _state_at(world, cell).type
    if not block.breakable or not _allowed(world, BlockEdit(cell, block.name, "break", by=by)):
        return
    for gone, state in _write(world, by, dict.fromkeys(_held_up_by(world, cell), AIR)).items():
        world.resource(BlockBehaviours).run(world, "on_break", state.type.name, gone)
        world.emit(BlockBroken(gone, state.type.name, by=by))


def _held_up_by(world: World, cell: Cell) -> list[Cell]:
    """The cell, and all that would fall with it."""
    cells = [cell]
    for holder in cells:
        for beside in (_step(holder, normal) for normal in NORMALS[:6]):
            state = _state_at(world, beside)
            held = state.support is not None and _step(beside, state.support) == holder
            if held and state.type.breakable and beside not in cells:
                cells.append(beside)
    return cells


def _allowed(world: World, edit: BlockEdit) -> bool:
    world.emit(edit)
    return not edit.cancelled


def _write(world: World, by: Entity, blocks: dict[Cell, int]) -> dict[Cell, BlockState]:
    """Returns what was there."""
    states, before = world.resource(BlockIds).states, {cell: _state_at(world, cell) for cell in blocks}
    changes = tuple((cell, str(before[cell]), str(states[block])) for cell, block in blocks.items())
    world.emit(BlocksAboutToChange(changes, by))
    for cell, block in blocks.items():
        world.resource(VoxelStore).set(cell, block)
    return before


def _beside_block(world: World, hit: VoxelHit) -> tuple[Cell, Cell]:
    """The cell that a new block goes in, and the normal of the face that it goes on."""
    if _state_at(world, hit.position).type.replaceable:
        return hit.position, NORMALS[UP]
    return _step(hit.position, hit.normal), hit.normal


def _beside_prop(hit: RayHit) -> tuple[Cell, Cell]:
    """A prop's surface is off the grid, so the block goes in the nearest cell that is mostly on this side of it."""
    normal = max(NORMALS[:6], key=lambda way: glm.dot(Vec3(*way), hit.normal))
    x, y, z = hit.point + Vec3(*normal) * 0.499
    return (math.floor(x), math.floor(y), math.floor(z)), normal


def _place(world: World, by: Entity, cell: Cell, normal: Cell, point: Vec3, name: str, yaw: float) -> None:
    blocks = world.resource(BlockIds)
    inside = 0 <= cell[1] < HEIGHT and max(map(abs, cell)) <= WORLD_LIMIT
    if not inside or not _state_at(world, cell).type.replaceable:
        return
    try:
        block = blocks.type(name)
    except BadValueError:
        return  # The slot keeps the name of a block whose plugin is missing.
    height = 0.0 if normal == NORMALS[UP] else point.y - cell[1]
    if block.placeholder:
        return
    number = blocks.id_with(block.name, properties_when_placed(block.orientation, normal, height, yaw))
    state = blocks.states[number]
    if state.support is not None and not _state_at(world, _step(cell, state.support)).type.solid:
        return
    # A cell holds one block, so a torch or a flower would leave a dry cube in the water.
    if _state_at(world, cell).type.shape == "liquid" and not block.solid and block.shape != "liquid":
        return
    for _, (transform, body) in world.query(Transform, Body):
        occupied = standing_box(tuple(transform.position), body.width, body.height)
        if any(overlaps(occupied, shifted(box, cell)) for box in state.collision):
            return
    if _allowed(world, BlockEdit(cell, block.name, "place", by=by)):
        _write(world, by, {cell: number})
        world.resource(BlockBehaviours).run(world, "on_place", block.name, cell)
        world.emit(BlockPlaced(cell, block.name, by=by))


def _state_at(world: World, cell: Cell) -> BlockState:
    return world.resource(BlockIds).states[world.resource(VoxelStore).block(*cell)]


def _step(cell: Cell, way: Cell) -> Cell:
    return cell[0] + way[0], cell[1] + way[1], cell[2] + way[2]
