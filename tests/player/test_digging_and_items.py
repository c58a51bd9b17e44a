"""Digging that takes time, aiming at creatures, using items, and the events by which a game counts blocks."""

import pytest
from block_steps import app_of, come_to_rest
from support import tap

from ecsworld import BlockBroken, BlockDislodged, BlockPlaced, DigStarted, Drops, EcsworldError, ItemUsed
from ecsworld.components import Aim, Body, Health, Holding, Hotbar, Intent, Player, Prop, Transform

FEET, WALL = (0.5, 64, 0.5), (0.5, 65.62, -9)


def record(game, *kinds):
    seen = []
    for kind in kinds:
        app_of(game).on(kind, seen.append)
    return seen


def click(game, button, target, block="air"):
    game.world.get(game.player, Hotbar).slots[0] = block
    game.teleport(FEET, look_at=target)
    tap(game, f"mouse_{button}")


def summary(events):
    return [(type(event), event.block) for event in events]


@pytest.fixture
def quarry(game):
    app_of(game).on(DigStarted, lambda event: setattr(event, "seconds", 0.5))
    game.voxels.fill((0, 65, -2), (1, 65, -4), "stone")
    game.teleport(FEET, look_at=WALL)
    return game


def test_a_block_breaks_after_its_time_and_the_next_after_a_pause(quarry):
    started, broken = record(quarry, DigStarted), record(quarry, BlockBroken)
    quarry.press("mouse_left")
    for ticks, counts in ((30, (1, 0)), (1, (1, 1)), (14, (1, 1)), (3, (2, 1)), (30, (2, 2))):
        quarry.tick(ticks)
        assert (len(started), len(broken)) == counts
    assert started[0] == DigStarted((0, 65, -2), "stone", quarry.player, 0.5)


@pytest.mark.parametrize("change", ["release", "aim", "item"])
def test_a_change_starts_the_dig_afresh(quarry, change):
    broken = record(quarry, BlockBroken)
    quarry.press("mouse_left")
    quarry.tick(20)
    if change == "release":
        quarry.release("mouse_left")
    elif change == "aim":
        quarry.teleport(FEET, look_at=(1.5, 65.5, -1))
    else:
        quarry.world.add(quarry.player, Holding("dirt"))
    quarry.tick()
    quarry.press("mouse_left")
    quarry.teleport(FEET, look_at=WALL)
    quarry.tick(28)
    assert not broken
    quarry.tick(4)
    assert len(broken) == 1


def test_each_player_digs_by_itself(quarry):
    broken = record(quarry, BlockBroken)
    quarry.press("mouse_left")
    quarry.tick(10)
    other = quarry.world.spawn(Transform((1.5, 64, 0.5)), Player(), Body(), Hotbar(), Intent(dig=True))
    quarry.tick(25)
    assert [event.by for event in broken] == [quarry.player]
    quarry.tick(8)
    assert [event.by for event in broken] == [quarry.player, other]


def test_bad_values_are_refused(game):
    for mistake in (lambda: DigStarted((0, 0, 0), "stone", game.player, -1), lambda: Holding(None)):
        with pytest.raises(EcsworldError):
            mistake()
    with pytest.raises(AttributeError):
        game.world.get(game.player, Aim).hit = None


def test_a_creature_is_found_by_a_near_miss_and_behind_plants_but_not_behind_a_door(game):
    sheep = game.world.spawn(Transform((0.5, 64, -2.5)), Prop("ecsworld:sheep"), Body(height=1), Health())
    game.voxels.fill((0, 64, -1), (0, 64, -3), "tall_grass")
    game.settle()

    def aimed(target):
        game.teleport(FEET, look_at=target)
        game.tick(2)
        return game.world.get(game.player, Aim).hit

    assert aimed((0.5, 64.2, -2.3)).prop == aimed((0.95, 64.5, -2.5)).prop == sheep
    assert aimed((1.4, 64.2, -2.5)).prop is None
    game.voxels.set((0, 64, -2), "oak_door[facing=north]")
    assert aimed((0.5, 64.7, -2.3)).voxel.block == "oak_door"


def test_a_dropped_item_is_not_in_the_way(game):
    game.world.resource(Drops).drop("dirt", (3.5, 64.2, 0.5), velocity=(0, 0, 0))
    click(game, "right", (3.5, 64, 0.5), "stone")
    assert game.voxels.get((3, 64, 0)) == "stone"


def test_a_press_that_does_nothing_else_uses_the_item_once(game):
    used = record(game, ItemUsed)
    game.voxels.set((0, 64, -2), "oak_door")
    game.voxels.set((-2, 64, 0), "tall_grass")
    click(game, "right", (0.5, 70, 0))
    game.world.add(game.player, Holding("apple"))
    click(game, "right", (2.5, 64, 0.5), "stone")
    click(game, "right", (0.5, 64.5, -1.5))
    assert not used
    click(game, "right", (-1.5, 64.3, 0.5))
    game.teleport(FEET, look_at=(0.5, 70, 0))
    game.press("mouse_right")
    game.tick(40)
    assert [(it.item, it.by, it.hit and it.hit.voxel.block) for it in used] == [
        ("apple", game.player, "tall_grass"),
        ("apple", game.player, None),
    ]
    assert game.voxels.get((-2, 64, 0)) == "tall_grass"


def test_each_thing_that_is_placed_or_broken_is_counted_once(game):
    seen = record(game, BlockPlaced, BlockBroken, BlockDislodged)

    def after(button, target, block="air"):
        seen.clear()
        click(game, button, target, block)
        come_to_rest(game)
        return summary(seen)

    assert after("right", (2.5, 64, 0.5), "oak_slab") == [(BlockPlaced, "oak_slab")]
    assert after("right", (2.5, 64.5, 0.5), "oak_slab") == [(BlockPlaced, "oak_slab")]
    assert after("left", (2.5, 64.5, 0.5)) == [(BlockBroken, "oak_slab")] and "double" in seen[0].state
    game.voxels.set((0, 64, -2), "tall_grass")
    assert after("right", (0.5, 64.2, -1.5), "oak_door") == [(BlockDislodged, "tall_grass"), (BlockPlaced, "oak_door")]
    assert after("right", (1.5, 64, -1.2), "oak_door") == [(BlockPlaced, "oak_door")]
    assert after("left", (1.5, 65.5, -1.1)) == [(BlockBroken, "oak_door")]
    game.voxels.set((0, 63, -1), "air")
    assert after("left", (0.5, 63.8, -1)) == [(BlockBroken, "grass"), (BlockBroken, "oak_door")]
    assert after("right", (-1.5, 64, 0.5), "bed") == [(BlockPlaced, "bed")]
    assert after("left", (-1.5, 64.3, 0.5)) == [(BlockBroken, "bed")]


@pytest.mark.parametrize(
    ("block", "cell", "cause"),
    [
        ("torch", (4, 63, 4), "air"),
        ("oak_door", (4, 63, 4), "air"),
        ("tall_grass", (4, 65, 4), "water"),
        ("tall_grass", (5, 64, 4), "water"),
        ("tall_grass", (4, 67, 4), "sand"),
    ],
)
def test_what_goes_with_no_player_is_dislodged_once(game, block, cell, cause):
    game.voxels.set((4, 64, 4), block)
    state, seen = game.voxels.state((4, 64, 4)), record(game, BlockBroken, BlockDislodged)
    game.voxels.set(cell, cause)
    game.tick(40)
    assert seen == [BlockDislodged((4, 64, 4), block, state)]
