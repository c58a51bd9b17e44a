"""The `survival` part. In creative it only opens the chests that hold something."""

from ecsworld import (
    App,
    BlockBroken,
    BlockDislodged,
    BlockEdit,
    BlockPlaced,
    Blocks,
    BlockUsed,
    Commands,
    Damage,
    Died,
    DigStarted,
    Hud,
    Hurt,
    Input,
    ItemUsed,
    Stage,
    Started,
    World,
    every,
)
from ecsworld.components import AtBlock, Inventory
from ecsworld.survival.components import Survivor
from ecsworld.survival.definitions import add_content
from ecsworld.survival.modes import follow_mode, in_survival, mode, survivor_added
from ecsworld.survival.monsters import add_monsters
from ecsworld.survival.screens.hud import survival_hud
from ecsworld.systems.survival import containers, death, digging, fighting, hazards, hints, hotbar, hurt_tint, using

requires = tuple(f"ecsworld.{part}" for part in ("player", "health", "drops", "screens", "block_ticks"))


def setup(app: App) -> None:
    add_content(app)
    add_monsters(app)
    app.add_component(Survivor)
    app.on_add(Survivor, survivor_added)
    # There are some already if this part was removed, and is back.
    for entity, (survivor,) in app.world.query(Survivor):
        survivor_added(app.world, entity, survivor)
    app.on(Started, _start)
    app.add_system(lambda world, dt: follow_mode(world), Stage.INPUT, name="survival_mode")
    if (commands := app.world.try_resource(Commands)) is not None:
        commands.add(mode)
    _add_the_loop(app)
    _add_the_stakes(app)


def _start(world: World, _: Started) -> None:
    follow_mode(world)
    hotbar.fill_hotbars(world, 0)


def _add_the_loop(app: App) -> None:
    app.resource(Input).add_action("survival:inventory", "e", "pad_y")
    app.resource(Input).add_action("survival:drop", "q", "pad_left")
    app.resource(Hud).add(survival_hud(), anchor="bottom", panel=False)
    app.add_system(containers.inventory_key, name="survival_inventory_key", run_if=in_survival)
    app.add_system(hotbar.throw_held, name="survival_throwing", run_if=in_survival)
    # Before a block is placed, and again after whatever has changed an inventory.
    app.add_system(hotbar.fill_hotbars, name="survival_hand", after="hotbar", before="building", run_if=in_survival)
    app.add_system(hotbar.fill_hotbars, Stage.TRANSFORM, name="survival_hotbar", run_if=in_survival)
    app.on(BlockPlaced, hotbar.pay_for_block)

    app.on(DigStarted, digging.time_the_dig)
    app.on(BlockBroken, digging.drop_broken)
    app.on(BlockDislodged, digging.drop_dislodged)

    blocks, spill = app.resource(Blocks), containers.SpillContents()
    for name in containers.USABLE:
        blocks.extend(name, on_use=containers.take_click, can_use=containers.can_open)
    app.add_system(containers.FindContainers(), Stage.INPUT, name="survival_containers", run_if=in_survival)
    app.on(BlockUsed, containers.open_block)
    app.on(BlockBroken, containers.drop_unopened_loot)
    app.on_remove(Inventory, spill.inventory_removed)
    app.on_remove(AtBlock, spill)
    app.add_system(containers.spill_stranded, name="survival_spilling", run_if=every(1))

    blocks.extend("berry_bush", on_use=containers.take_click, can_use=using.is_ripe)
    app.on(BlockUsed, using.pick_berries)
    app.on(ItemUsed, using.use_item)
    app.on(BlockEdit, using.sow_only_on_farmland)


def _add_the_stakes(app: App) -> None:
    fixed, each_second = Stage.FIXED_UPDATE, every(1)
    app.add_system(
        hazards.note_fall_speeds, fixed, name="survival_falling", after="movement", before="physics", run_if=in_survival
    )
    app.add_system(hazards.hazards, fixed, name="survival_hazards", after="physics", run_if=in_survival)
    app.add_system(fighting.strike, name="survival_striking", after="survival_hand", run_if=in_survival)
    app.on(Damage, fighting.spare_the_newly_woken)
    app.on(Hurt, fighting.flinch)
    app.on(Died, death.note_cause)
    app.add_system(death.respawn, name="survival_respawning", run_if=in_survival)
    app.add_system(hurt_tint.HurtTint(), Stage.TRANSFORM, name="survival_hurt_tint")
    app.add_system(hints.advance_hints, name="survival_hints", run_if=each_second)
    app.resource(Hud).add(death.obituary, anchor="center", color="tomato", size=3)
    app.resource(Hud).add(hints.warning, anchor="top", color="#ffd27a")
    app.resource(Hud).add(hints.hint, anchor="top")
