"""How each shape turns and fits when a player places it."""

import pytest
from support import tap

from ecsworld import BlockEdit, BlockPlaced, Blocks
from ecsworld.components import Hotbar

STAND = (0.5, 64, 0.5)


def place(game, block, target, stand=STAND):
    game.world.get(game.player, Hotbar).slots = [block]
    game.teleport(stand, look_at=target)
    tap(game, "mouse_right")


def dig(game, target):
    game.teleport(STAND, look_at=target)
    tap(game, "mouse_left")


@pytest.mark.parametrize(
    ("block", "on_floor", "on_wall", "on_ceiling"),
    [
        ("oak_slab", "[half=bottom]", "[half=top]", "[half=top]"),
        ("brick_stairs", "[facing=north]", "[facing=north,half=top]", "[facing=north,half=top]"),
        ("furnace", "[facing=south]", "[facing=south]", "[facing=south]"),
        ("lantern", "", None, "[hanging=true]"),
        ("sign", "[facing=south]", "[facing=south,wall=true]", None),
        ("ladder", None, "[facing=south]", None),
        ("red_carpet", "", None, None),
        (
            "oak_trapdoor",
            "[facing=south,half=bottom,open=false]",
            "[facing=south,half=top,open=false]",
            "[facing=south,half=top,open=false]",
        ),
    ],
)
def test_floor_wall_and_ceiling(new_game, block, on_floor, on_wall, on_ceiling):
    voxels = (game := new_game()).voxels
    voxels.set((1, 65, -4), "stone")
    voxels.set((-1, 67, -3), "stone")
    cases = {(0, 64, -2): on_floor, (1, 65, -3): on_wall, (-1, 66, -3): on_ceiling}
    for (cell, expected), target in zip(
        cases.items(), ((0.5, 64, -1.5), (1.5, 65.8, -3), (-0.5, 67, -2.5)), strict=True
    ):
        place(game, block, target)
        assert voxels.state(cell) == ("air" if expected is None else block + expected)
        voxels.set(cell, "air")
        game.tick()


def test_a_slab_merges_with_its_own_kind_from_above_below_and_beside(game):
    voxels = game.voxels
    voxels.set((0, 64, -2), "oak_slab")
    place(game, "oak_slab", (0.5, 64.5, -1.5))
    assert (voxels.state((0, 64, -2)), voxels.get((0, 65, -2))) == ("oak_slab[half=double]", "air")

    voxels.set((0, 66, -2), "oak_slab[type=top]")
    place(game, "oak_slab", (0.5, 66.5, -1.5))
    assert voxels.state((0, 66, -2)) == "oak_slab[half=double]"

    voxels.set((2, 64, 0), "oak_slab")
    voxels.set((3, 64, 0), "stone")
    place(game, "brick_slab", (3, 64.8, 0.5))
    assert voxels.state((2, 64, 0)) == "oak_slab[half=bottom]"
    place(game, "oak_slab", (3, 64.8, 0.5))
    assert voxels.state((2, 64, 0)) == "oak_slab[half=double]"
    tap(game, "z")
    assert voxels.state((2, 64, 0)) == "oak_slab[half=bottom]"


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_doors_in_a_doorway_hinge_on_its_walls(game, order):
    game.voxels.fill((-1, 64, -3), (2, 66, -3), "bricks")
    game.voxels.fill((0, 64, -3), (1, 65, -3), "air")
    for x in order:
        place(game, "oak_door", (x + 0.5, 64, -2.5), stand=(x + 0.5, 64, 0.5))
    assert [game.voxels.properties((x, 65, -3)) for x in (0, 1)] == [
        {"facing": "north", "half": "upper", "hinge": hinge, "open": "false"} for hinge in ("left", "right")
    ]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_a_door_beside_a_door_makes_a_pair(game, order):
    for x in order:
        place(game, "oak_door", (x + 0.3, 64, -2.5), stand=(x + 0.5, 64, 0.5))
    assert [game.voxels.properties((x, 64, -3))["hinge"] for x in (0, 1)] == ["left", "right"]


@pytest.mark.parametrize(("block", "other"), [("oak_door", (0, 65, -2)), ("bed", (0, 64, -3))])
def test_a_block_of_two_cells_is_placed_and_broken_whole_or_not_at_all(new_game, block, other):
    protected, placed = set(), []

    def plugin(app):
        app.on(BlockEdit, lambda _, edit: edit.position in protected and edit.cancel())
        app.on(BlockPlaced, lambda _, event: placed.append(event.block))

    game = new_game(plugins=[plugin])
    game.voxels.set(other, "glass")
    place(game, block, (0.5, 64, -1.1))
    game.voxels.set(other, "air")
    protected.add(other)
    place(game, block, (0.5, 64, -1.1))
    assert game.voxels.get((0, 64, -2)) == "air"

    protected.clear()
    place(game, block, (0.5, 64, -1.1))
    protected.add(other)
    dig(game, (0.5, 64.3, -1.1))
    assert game.voxels.get((0, 64, -2)) == game.voxels.get(other) == block and placed == [block]
    protected.clear()
    dig(game, (0.5, 64.3, -1.1))
    assert game.voxels.get((0, 64, -2)) == game.voxels.get(other) == "air"


@pytest.mark.parametrize(("under", "stands"), [("oak_fence", True), ("oak_slab[half=top]", True), ("oak_slab", False)])
def test_nothing_is_placed_where_it_would_float(game, under, stands):
    game.voxels.set((0, 64, -2), under)
    for block in ("lantern", "bed"):
        place(game, block, (0.5, 64.5 + 0.5 * stands, -1.5))
        assert game.voxels.get((0, 65, -2)) == (block if stands else "air")
        game.voxels.set((0, 65, -2), "air")


def test_a_slot_keeps_the_states_that_a_plugin_declared(new_game):
    def plugin(app):
        app.resource(Blocks).add("vane", "red", orientation="facing", states={"size": (1, 2, 3)})

    game = new_game(plugins=[plugin])
    place(game, "vane[size=3]", (2.5, 64, 0.5))
    assert game.voxels.properties((2, 64, 0)) == {"facing": "east", "size": "3"}


def test_a_slab_that_is_made_whole_keeps_its_own_states(new_game):
    game = new_game(plugins=[lambda app: app.resource(Blocks).add("tile", "red", shape="slab", states={"n": (1, 2)})])
    game.voxels.set((0, 64, -2), "tile[n=2]")
    place(game, "tile", (0.5, 64.5, -1.5))
    assert game.voxels.properties((0, 64, -2)) == {"half": "double", "n": "2"}
