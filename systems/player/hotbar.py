"""Chooses the block in the Controlled player's hand."""

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Controlled, Hotbar, Player
from ecsworld.controls.bindings import SLOT_ACTIONS
from ecsworld.core.input import Devices, Input
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.player.local import aimed_block


def hotbar(world: World, dt: float) -> None:
    actions, idle = world.resource(Input), world.resource(Devices).is_idle(world.resource(Time).frame)
    for entity, (bar, _) in world.query(Hotbar, Controlled):
        if not bar.slots or (idle and 0 <= bar.selected < len(bar.slots)):
            continue
        for slot, action in enumerate(SLOT_ACTIONS[: len(bar.slots)]):
            if actions.pressed(action):
                bar.selected = slot
        bar.selected += actions.pressed("next_slot") - actions.pressed("previous_slot")
        bar.selected %= len(bar.slots)

        browse = actions.pressed("next_block") - actions.pressed("previous_block")
        if browse and (world.try_get(entity, Player) or Player()).builder:
            blocks = world.resource(BlockIds)
            names = [name for name in blocks if blocks.type(name).breakable]
            held = _full_name(blocks, bar.slots[bar.selected])
            bar.slots[bar.selected] = names[(names.index(held) + browse) % len(names) if held in names else 0]
        if actions.pressed("pick") and (hit := aimed_block(world)) is not None:
            if hit.block in bar.slots:
                bar.selected = bar.slots.index(hit.block)
            else:
                bar.slots[bar.selected] = hit.block


def _full_name(blocks: BlockIds, name: str) -> str:
    """A slot keeps the name of a block whose plugin is missing, for when that comes back."""
    try:
        return blocks.type(name).name
    except BadValueError:
        return name
