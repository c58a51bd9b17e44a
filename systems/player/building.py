"""Breaks, places and uses blocks, as each player's Intent says."""

import math
from typing import Literal

from ecsworld.blocks.behaviours import BlockBehaviours
from ecsworld.blocks.edit_cause import cause_scope
from ecsworld.blocks.events import (
    BlockAboutToBeUsed,
    BlockBroken,
    BlockDislodged,
    BlockEdit,
    BlockPlaced,
    BlocksAboutToChange,
    BlockUsed,
)
from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Aim, Holding, Hotbar, Intent, Player
from ecsworld.components.player import Dig, PlayerState
from ecsworld.components.ray_hits import RayHit, VoxelHit
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Cell
from ecsworld.player.events import BlockStruck, DigStarted, ItemUsed, PropUsed
from ecsworld.player.holding import chosen_block, held_item
from ecsworld.player.placing import cells_of, paired_door, planned_placement
from ecsworld.voxel.block_types.states import BlockState
from ecsworld.voxel.cells import plus
from ecsworld.voxel.layout import NORMALS
from ecsworld.voxel.storage.store import VoxelStore

REPEAT = 0.25
"""Seconds between edits while a button is held, and between the blows of a dig that takes time."""
_ROUNDING = 1e-9


def building(world: World, dt: float) -> None:
    for entity, (intent, state, aim, player) in world.query(Intent, PlayerState, Aim, Player):
        hit, dig, state.dig, is_spent = aim.hit, state.dig, None, False
        # A handler of an earlier player's edit may have despawned this one, which then has no Hotbar.
        if hit is not None and (intent.dig or intent.use) and world.try_get(entity, Hotbar) is not None:
            # What the block's behaviours and the handlers write is undone with the edit. Nothing later is.
            with cause_scope(world.resource(VoxelStore)):
                is_spent = _build(world, entity, intent, state, hit, dig, player.yaw)
        is_pressed = intent.use and not state.was_using
        state.was_digging, state.was_using = intent.dig, intent.use
        if is_pressed and not is_spent and (holding := world.try_get(entity, Holding)) is not None:
            world.emit(ItemUsed(holding.item, entity, hit))


def _build(
    world: World, by: Entity, intent: Intent, state: PlayerState, hit: RayHit, dig: Dig | None, yaw: float
) -> bool:
    """Returns whether anything was used or placed."""
    now, voxel = world.resource(Time).elapsed, hit.voxel
    # Another player may have changed the block since this one aimed.
    if voxel is not None and _state_at(world, voxel.position).type.name != voxel.block:
        return False
    repeats = now - state.last_edit > REPEAT
    if intent.dig and (repeats or not state.was_digging or dig is not None):
        if voxel is not None:
            state.dig = _dig(world, by, voxel, dig if state.was_digging else None, now)
        if state.dig is None:
            state.last_edit = now
    elif not intent.use:
        pass
    elif not intent.sneak and not state.was_using and _use(world, by, hit):
        state.last_edit = math.inf  # The button that is still down must not go on to place a block.
        return True
    elif (repeats or not state.was_using) and (intent.sneak or not _is_usable(world, voxel)):
        state.last_edit = now
        return _place(world, by, planned_placement(world, hit, chosen_block(world, by), yaw))
    return False


def _dig(world: World, by: Entity, hit: VoxelHit, dig: Dig | None, now: float) -> Dig | None:
    """Begins on a block or goes on with it. Returns the work that is left, if any."""
    cell, held = hit.position, held_item(world, by)
    if not _state_at(world, cell).type.breakable:
        return None
    if dig is None or (dig.position, dig.block, dig.held) != (cell, hit.block, held):
        world.emit(started := DigStarted(cell, hit.block, by))
        if _state_at(world, cell).type.name != hit.block:
            return None
        dig = Dig(cell, hit.block, held, now, started.seconds)
    if now - dig.started >= dig.seconds - _ROUNDING:
        _break(world, by, cell)
        return None
    if now - dig.last_blow >= REPEAT - _ROUNDING:
        dig.last_blow = now
        world.emit(BlockStruck(hit, by))
    return dig


def _is_usable(world: World, hit: VoxelHit | None) -> bool:
    behaviours = world.resource(BlockBehaviours)
    return hit is not None and behaviours.is_usable(world, _state_at(world, hit.position).type, hit.position)


def _use(world: World, by: Entity, hit: RayHit) -> bool:
    """Returns whether there was anything to use."""
    if hit.prop is not None:
        world.emit(event := PropUsed(hit.prop, hit, by))
        return event.handled
    if (voxel := hit.voxel) is None or not _is_usable(world, voxel):
        return False
    world.emit(attempt := BlockAboutToBeUsed(voxel.position, voxel.block, by=by))
    if attempt.cancelled:
        return True
    world.resource(BlockBehaviours).run(world, "on_use", _state_at(world, voxel.position).type, voxel.position)
    world.emit(BlockUsed(voxel.position, voxel.block, by=by))
    return True


def _break(world: World, by: Entity, cell: Cell) -> None:
    state = _state_at(world, cell)
    if not _allowed(world, by, "break", cell, state):
        return
    left = {each: world.resource(BlockIds).left_by(_state_at(world, each).type) for each in _held_up_by(world, cell)}
    for gone, old in _write(world, by, left).items():
        world.resource(BlockBehaviours).run(world, "on_break", old.type, gone)
        world.emit(BlockBroken(gone, old.type.name, by=by, state=str(old)))


def _place(world: World, by: Entity, plan: tuple[Cell, int] | None) -> bool:
    if plan is None:
        return False
    cell, number = plan
    state = world.resource(BlockIds).states[number]
    if not _allowed(world, by, "place", cell, state):
        return False
    replaced = {each: _state_at(world, each) for each in cells_of(cell, state)}
    _write(world, by, {cell: number} | paired_door(world, cell, state))
    for each, old in replaced.items():
        if old.type.replaceable and old.type.shape != "liquid" and old.type.name != "air":
            world.emit(BlockDislodged(each, old.type.name, str(old)))
    world.resource(BlockBehaviours).run(world, "on_place", state.type, cell)
    world.emit(BlockPlaced(cell, state.type.name, by=by))
    return True


def _held_up_by(world: World, cell: Cell) -> list[Cell]:
    """The cell, and all that would fall with it."""
    cells = [cell]
    for holder in cells:
        for beside in (plus(holder, normal) for normal in NORMALS[:6]):
            state = _state_at(world, beside)
            held = state.support is not None and plus(beside, state.support) == holder
            if held and state.type.breakable and beside not in cells:
                cells.append(beside)
    return cells


def _allowed(world: World, by: Entity, action: Literal["break", "place"], cell: Cell, state: BlockState) -> bool:
    """Handlers are asked about both cells of a door or a bed."""
    for each in cells_of(cell, state):
        world.emit(edit := BlockEdit(each, state.type.name, action, by=by))
        if edit.cancelled:
            return False
    return True


def _write(world: World, by: Entity, blocks: dict[Cell, int]) -> dict[Cell, BlockState]:
    """Returns what was there."""
    states, before = world.resource(BlockIds).states, {cell: _state_at(world, cell) for cell in blocks}
    changes = tuple((cell, str(before[cell]), str(states[block])) for cell, block in blocks.items())
    world.emit(BlocksAboutToChange(changes, by))
    for cell, block in blocks.items():
        world.resource(VoxelStore).set(cell, block)
    return before


def _state_at(world: World, cell: Cell) -> BlockState:
    return world.resource(VoxelStore).state(cell)
