"""Breaks, places and uses blocks."""

import math

from pyglm import glm

from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.events import BlockBroken, BlockEdit, BlockPlaced, BlocksEdited, BlockUsed
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.voxels import RayHit, VoxelHit
from ecsworld.components import Body, Hotbar, Player, Transform
from ecsworld.components.player import Stance
from ecsworld.core.input import Input
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import WORLD_LIMIT, Cell, Vec3
from ecsworld.physics.sweep import overlaps, shifted, standing_box
from ecsworld.player.aim import Aim
from ecsworld.voxel.block_types.placement import properties_when_placed
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.layout import AIR, HEIGHT, NORMALS, UP
from ecsworld.voxel.storage.store import VoxelStore

REPEAT = 0.25
"""Seconds between edits while a button is held."""


def building(world: World, dt: float) -> None:
    try:
        _build(world)
    finally:
        # What the block's behaviours and the handlers wrote is undone with the edit. Nothing later is.
        world.resource(VoxelStore).cause = 0


def _build(world: World) -> None:
    aim = world.resource(Aim)
    ray = aim.ray if aim.prop is not None else None
    if aim.hit is None and ray is None:
        return
    actions, now = world.resource(Input), world.resource(Time).elapsed
    usable = world.resource(BlockBehaviours).by_name["on_use"]
    for _, (player, hotbar, stance) in world.query(Player, Hotbar, Stance)[:1]:
        repeats = now - stance.last_edit > REPEAT
        if actions.pressed("break") or (repeats and actions.held("break")):
            if aim.hit is not None:
                _break(world, aim.hit.position)
        elif aim.hit is not None and aim.hit.block in usable and not actions.held("sneak"):
            if not actions.pressed("place"):
                return
            _use(world, aim.hit)
            now = math.inf  # The button that is still down must not go on to place a block.
        elif hotbar.slots and (actions.pressed("place") or (repeats and actions.held("place"))):
            name = hotbar.slots[hotbar.selected]
            if aim.hit is not None:
                _place(world, *_beside_block(world, aim.hit), aim.hit.point, name, player.yaw)
            elif ray is not None:
                _place(world, *_beside_prop(ray), ray.point, name, player.yaw)
        else:
            return
        stance.last_edit = now


def _use(world: World, hit: VoxelHit) -> None:
    world.resource(BlockBehaviours).run(world, "on_use", hit.block, hit.position)
    world.emit(BlockUsed(hit.position, hit.block))


def _break(world: World, cell: Cell) -> None:
    block = _state_at(world, cell).type
    if not block.breakable or not _allowed(world, BlockEdit(cell, block.name, "break")):
        return
    for gone, state in _write(world, dict.fromkeys(_held_up_by(world, cell), AIR)).items():
        world.resource(BlockBehaviours).run(world, "on_break", state.type.name, gone)
        world.emit(BlockBroken(gone, state.type.name))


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


def _write(world: World, blocks: dict[Cell, int]) -> dict[Cell, BlockState]:
    """Returns what was there."""
    states, before = world.resource(BlockIds).states, {cell: _state_at(world, cell) for cell in blocks}
    world.emit(BlocksEdited(tuple((cell, str(before[cell]), str(states[block])) for cell, block in blocks.items())))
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


def _place(world: World, cell: Cell, normal: Cell, point: Vec3, name: str, yaw: float) -> None:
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
    if _allowed(world, BlockEdit(cell, block.name, "place")):
        _write(world, {cell: number})
        world.resource(BlockBehaviours).run(world, "on_place", block.name, cell)
        world.emit(BlockPlaced(cell, block.name))


def _state_at(world: World, cell: Cell) -> BlockState:
    return world.resource(BlockIds).states[world.resource(VoxelStore).block(*cell)]


def _step(cell: Cell, way: Cell) -> Cell:
    return cell[0] + way[0], cell[1] + way[1], cell[2] + way[2]
