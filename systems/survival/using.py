"""Eating, tilling, sowing, picking berries and filling a bucket."""

from ecsworld import BlockEdit, BlockUsed, Cell, Entity, ItemUsed, Particles, Vec3, Voxels, World
from ecsworld.components import Health, Player, Transform
from ecsworld.survival.belongings import give, use_up, wear_held_tool
from ecsworld.survival.harvest import harvest
from ecsworld.survival.modes import in_survival
from ecsworld.survival.players import eye_of, gaze_of, held_item, held_slot, is_survivor, play, tell
from ecsworld.survival.tables import BUILT_IN, plain

_TILLED = ("grass", "dirt", "snowy_grass", "dirt_path")


def use_item(world: World, event: ItemUsed) -> None:
    item, slot = held_item(world, event.by), held_slot(world, event.by)
    if item is None or slot is None or not is_survivor(world, event.by):
        return
    if item.food:
        _eat(world, event.by, slot, item.food)
    elif "hoes" in item.groups and event.hit is not None and event.hit.voxel is not None:
        _till(world, event.by, event.hit.voxel.position)
    elif plain(item.name) == "bucket":
        _fill_bucket(world, event.by, slot)


def sow_only_on_farmland(world: World, edit: BlockEdit) -> None:
    if edit.action != "place" or edit.by is None or not is_survivor(world, edit.by):
        return
    item, (x, y, z) = held_item(world, edit.by), edit.position
    if item is None or "seeds" not in item.groups or item.block != edit.block:
        return
    if plain(world.resource(Voxels).get((x, y - 1, z))) != "farmland":
        edit.cancel()


def is_ripe(world: World, position: Cell) -> bool:
    return in_survival(world) and world.resource(Voxels).properties(position)["ripe"] == "true"


def pick_berries(world: World, event: BlockUsed) -> None:
    voxels = world.resource(Voxels)
    if event.by is None or plain(voxels.get(event.position)) != "berry_bush" or not is_ripe(world, event.position):
        return
    for stack in harvest(world, event.position, event.block, voxels.state(event.position)):
        give(world, event.by, stack)
    voxels.set_properties(event.position, ripe=False)
    play(world, "pickup", event.position)


def _eat(world: World, player: Entity, slot: int, points: float) -> None:
    health = world.try_get(player, Health)
    if health is None or not 0 < health.points < health.most:
        tell(world, player, "You are not hurt, so you keep it for later.", 2)
        return
    health.points = min(health.points + points, health.most)
    use_up(world, player, slot)
    play(world, "eat", world.get(player, Transform).position)


def _till(world: World, player: Entity, cell: Cell) -> None:
    voxels, (x, y, z) = world.resource(Voxels), cell
    if plain(ground := voxels.get(cell)) not in _TILLED or voxels.get((x, y + 1, z)) != "air":
        return
    if _may_edit(world, BlockEdit(cell, ground, "break", by=player)):
        voxels.set(cell, BUILT_IN + "farmland")
        wear_held_tool(world, player)
        play(world, "break_gravel", cell)
        if (particles := world.try_resource(Particles)) is not None:
            particles.burst(Vec3(x + 0.5, y + 1, z + 0.5), 8, block="dirt", speed=2)


def _fill_bucket(world: World, player: Entity, slot: int) -> None:
    voxels, reach = world.resource(Voxels), world.get(player, Player).reach
    hit = voxels.raycast(eye_of(world, player), gaze_of(world, player), reach, liquids=True)
    if (
        hit is not None
        and hit.block == "water"
        and _may_edit(world, BlockEdit(hit.position, "water", "break", by=player))
    ):
        voxels.set(hit.position, "air")
        use_up(world, player, slot, leaving="water_bucket")
        play(world, "splash", hit.position)


def _may_edit(world: World, edit: BlockEdit) -> bool:
    """So that a plugin which protects a place protects it from hoes and buckets too."""
    world.emit(edit)
    return not edit.cancelled
