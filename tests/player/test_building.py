"""Breaking, placing and picking blocks, by mouse and keys."""

import pytest
from support import hold, tap

from ecsworld import BlockBroken, BlockPlaced, Time
from ecsworld.components import Body, Hotbar, Transform


def click(game, button, target, feet=(0.5, 64, 0.5)):
    game.teleport(feet, look_at=target)
    tap(game, f"mouse_{button}")


def hotbar(game):
    return game.world.get(game.player, Hotbar)


def place(game, block, target, **options):
    hotbar(game).slots[hotbar(game).selected] = block
    click(game, "right", target, **options)


def test_a_click_breaks_or_places_one_block_and_says_so(new_game):
    events = []

    def listen(app):
        app.on(BlockBroken, events.append)
        app.on(BlockPlaced, events.append)

    game = new_game(plugins=[listen])
    click(game, "left", (-0.5, 64, -1.5))
    place(game, "bricks", (2.5, 64, 0.5))
    game.tick(30)
    assert events == [BlockBroken((-1, 63, -2), "grass"), BlockPlaced((2, 64, 0), "bricks")]
    assert (game.voxels.get((-1, 63, -2)), game.voxels.get((2, 64, 0))) == ("air", "bricks")


def test_a_held_button_repeats_a_few_times_a_second(game):
    game.voxels.fill((0, 65, -1), (0, 65, -5), "stone")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 65.62, -9))
    hold(game, "mouse_left", ticks=40)
    assert [game.voxels.get((0, 65, -z)) for z in range(1, 6)] == ["air"] * 3 + ["stone"] * 2


@pytest.mark.parametrize(("block", "z"), [("bedrock", -2), ("stone", -7)])
def test_bedrock_and_what_is_out_of_reach_stay(game, block, z):
    game.voxels.set((0, 65, z), block)
    click(game, "left", (0.5, 65.5, z))
    assert game.voxels.get((0, 65, z)) == block


def test_a_block_goes_against_the_face_that_was_clicked(game):
    game.voxels.set((0, 67, -2), "stone")
    place(game, "glass", (0.5, 67, -1.5))
    place(game, "sand", (0.5, 67.5, -1))
    assert (game.voxels.get((0, 66, -2)), game.voxels.get((0, 67, -1))) == ("glass", "sand")


def test_a_solid_block_is_never_placed_inside_a_body(game):
    place(game, "stone", (0.5, 64, 0.4))
    place(game, "stone", (1.5, 64, 0.5), feet=(0.8, 64, 0.5))
    game.world.spawn(Transform((0.5, 64, -2.5)), Body())
    place(game, "stone", (0.5, 64, -2.5))
    assert {game.voxels.get(cell) for cell in [(0, 64, 0), (1, 64, 0), (0, 64, -3)]} == {"air"}
    place(game, "stone", (1.5, 64, 0.5), feet=(0.7, 64, 0.5))
    place(game, "torch", (0.5, 64, 0.4))
    assert (game.voxels.get((1, 64, 0)), game.voxels.get((0, 64, 0))) == ("stone", "torch")


def test_placing_underfoot_during_a_jump_builds_a_pillar(game):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 60, 0.5))
    game.tick()
    hold(game, "space", ticks=17)
    tap(game, "mouse_right")
    game.tick(20)
    assert game.position.y == 65


@pytest.mark.parametrize("there", ["tall_grass", "water"])
def test_plants_and_water_are_built_over(game, there):
    game.voxels.set((0, 64, -2), there)
    place(game, "stone", (0.5, 64, -1.5))
    assert game.voxels.get((0, 64, -2)) == "stone"


def test_nothing_is_placed_above_the_world(game):
    game.voxels.fill((0, 255, 0), (0, 255, -2), "stone")
    place(game, "stone", (0.5, 256, -1.5), feet=(0.5, 256, 0.5))
    assert game.voxels.get((0, 256, -2)) == "air"


@pytest.mark.parametrize(
    ("block", "target", "state"),
    [
        ("oak_log", (2.5, 64, 0.5), "oak_log[axis=y]"),
        ("oak_log", (3, 64.5, 0.5), "oak_log[axis=x]"),
        ("oak_slab", (3, 64.2, 0.5), "oak_slab[half=bottom]"),
        ("oak_slab", (3, 64.8, 0.5), "oak_slab[half=top]"),
        ("oak_stairs", (2.5, 64, 0.5), "oak_stairs[facing=east]"),
        ("oak_stairs", (3, 64.8, 0.5), "oak_stairs[facing=east,half=top]"),
        ("torch", (2.5, 64, 0.5), "torch[facing=up]"),
        ("torch", (3, 64.5, 0.5), "torch[facing=west]"),
    ],
)
def test_a_block_is_turned_to_suit_the_click(game, block, target, state):
    game.voxels.set((3, 64, 0), "stone")
    place(game, block, target)
    assert game.voxels.state((2, 64, 0)) == state


def test_a_torch_needs_something_to_stand_on(game):
    game.voxels.set((0, 67, -2), "stone")
    place(game, "torch", (0.5, 67, -1.5))
    assert game.voxels.get((0, 66, -2)) == "air"


def test_breaking_a_block_takes_only_what_it_held_up(game):
    things = {(0, 65, -3): "poppy", (1, 64, -3): "torch[facing=east]", (-1, 64, -3): "torch"}
    for cell, block in {(0, 64, -3): "dirt", **things}.items():
        game.voxels.set(cell, block)
    click(game, "left", (0.5, 64.5, -2))
    assert [game.voxels.get(cell) for cell in things] == ["air", "air", "torch"]


def test_numbers_and_the_wheel_choose_a_slot(game):
    chosen = [tap(game, key) or hotbar(game).selected for key in ("3", "wheel_down", "9", "wheel_down", "wheel_up")]
    assert chosen == [2, 3, 8, 0, 8]


def test_picking_selects_the_block_or_puts_it_in_hand(game):
    hotbar(game).slots[:] = ["stone", "sand", "bricks"]
    game.voxels.set((0, 65, -2), "bricks")
    click(game, "middle", (0.5, 65.5, -1))
    assert hotbar(game).selected == 2
    click(game, "middle", (2.5, 64, 0.5))
    assert hotbar(game).slots == ["stone", "sand", "grass"]


def test_browsing_reaches_dozens_of_blocks_and_goes_back(game):
    first = hotbar(game).slots[0]
    tap(game, "e")
    tap(game, "q")
    assert hotbar(game).slots[0] == first
    seen = {tap(game, "e") or hotbar(game).slots[0] for _ in range(80)}
    assert len(seen) >= 30 and not seen & {"air", "bedrock"}


def test_the_click_that_resumes_does_not_dig(game):
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 64, -1.5))
    tap(game, "escape")
    hold(game, "mouse_left", ticks=20)
    assert not game.world.resource(Time).paused
    assert game.voxels.get((0, 63, -2)) == "grass"


def test_an_empty_hotbar_places_nothing(game):
    tap(game, "f1")
    hotbar(game).slots.clear()
    for key in ("e", "wheel_down", "1"):
        tap(game, key)
    click(game, "right", (0.5, 64, -1.5))
    assert game.voxels.get((0, 64, -2)) == "air"
