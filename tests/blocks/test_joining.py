"""Fences, walls, panes and stairs join their neighbours, and doors and beds stay whole, whatever writes them."""

import itertools
import random

import numpy as np
import pytest

from ecsworld import EcsworldError, Region, Terrains
from ecsworld.blocks.ids import BlockIds
from ecsworld.voxel.storage.store import VoxelStore

WAYS = {"north": (0, 0, -1), "east": (1, 0, 0), "south": (0, 0, 1), "west": (-1, 0, 0)}
Y = 64


@pytest.fixture
def voxels(game):
    return game.voxels


def arms(voxels, cell):
    return {side for side in WAYS if voxels.properties(cell)[side] not in ("false", "none")}


def write_as_it_is(game, cell, block):
    game.world.resource(VoxelStore).set(cell, game.world.resource(BlockIds).id(block), exact=True)


@pytest.mark.parametrize(
    ("beside", "joined_by"),
    [
        ("stone", "fwp"),
        ("glass", "fwp"),
        ("oak_slab[half=double]", "fwp"),
        ("oak_stairs[facing=west]", "fwp"),
        ("birch_fence", "f"),
        ("brick_wall", "wp"),
        ("red_glass_pane", "wp"),
        ("oak_gate[facing=north]", "fw"),
        ("oak_gate[facing=south,open=true]", "fw"),
        *((name, "") for name in ("oak_gate[facing=east]", "oak_stairs[facing=east]", "oak_slab", "oak_leaves")),
        *((name, "") for name in ("water", "poppy", "oak_door[facing=east]", "red_carpet", "chest")),
    ],
)
def test_what_joins_what_in_either_order(voxels, beside, joined_by):
    for z, (letter, block) in enumerate({"f": "oak_fence", "w": "stone_brick_wall", "p": "glass_pane"}.items()):
        for y, order in ((Y, 1), (Y + 4, -1)):
            for x, name in [(15, block), (16, beside)][::order]:
                voxels.set((x, y, 3 * z), name)
            assert arms(voxels, (15, y, 3 * z)) == ({"east"} if letter in joined_by else set())
            voxels.set((16, y, 3 * z), "air")
            assert voxels.state((15, y, 3 * z)) == block


@pytest.mark.parametrize("x", [0, 5000])
def test_a_filled_line_joins_across_chunks_loaded_or_not(voxels, x):
    voxels.fill((x - 100, Y, 0), (x + 100, Y, 0), "oak_fence")
    assert {voxels.state((x + n, Y, 0)) for n in range(-99, 100)} == {"oak_fence[east=true,west=true]"}
    voxels.fill((x, Y - 1, -1), (x + 15, Y + 1, 1), "air")
    assert arms(voxels, (x - 1, Y, 0)) == {"west"} and arms(voxels, (x + 16, Y, 0)) == {"east"}


def test_a_wall_rises_to_meet_a_block_on_it(voxels):
    voxels.fill((0, Y, 0), (2, Y, 0), "brick_wall")
    voxels.set((1, Y + 1, 0), "stone")
    assert [voxels.properties((x, Y, 0))["east"] for x in range(3)] == ["low", "tall", "none"]
    voxels.set((1, Y + 1, 0), "air")
    assert voxels.properties((1, Y, 0))["east"] == "low"


def tops(game, cell):
    """Which quarters of the cell are full to the top: north-west, north-east, south-west, south-east."""
    x, y, z = cell
    rays = (game.voxels.raycast((x + dx, y + 2, z + dz), (0, -1, 0)) for dz in (0.25, 0.75) for dx in (0.25, 0.75))
    return [hit.point.y == y + 1 for hit in rays]


@pytest.mark.parametrize("inwards", [True, False])
def test_a_ring_of_stairs_has_four_corners(game, voxels, inwards):
    south, north, east, west = ("south", "north", "east", "west") if inwards else ("north", "south", "west", "east")
    voxels.fill((0, Y, 0), (4, Y, 0), f"roof_stairs[facing={south}]")
    voxels.fill((0, Y, 4), (4, Y, 4), f"roof_stairs[facing={north}]")
    voxels.fill((0, Y, 1), (0, Y, 3), f"roof_stairs[facing={east}]")
    voxels.fill((4, Y, 1), (4, Y, 3), f"roof_stairs[facing={west}]")
    for inner_quarter, corner in zip((3, 2, 1, 0), ((0, Y, 0), (4, Y, 0), (0, Y, 4), (4, Y, 4)), strict=True):
        assert tops(game, corner) == [(quarter == inner_quarter) == inwards for quarter in range(4)]
    assert voxels.properties((1, Y, 0))["shape"] == voxels.properties((0, Y, 1))["shape"] == "straight"


def test_stairs_in_a_run_or_of_another_half_stay_straight(voxels):
    voxels.fill((0, Y, 0), (2, Y, 0), "oak_stairs[facing=north]")
    voxels.set((1, Y, -1), "oak_stairs[facing=east]")
    voxels.set((0, Y, 1), "oak_stairs[facing=west,half=top]")
    assert {voxels.state((x, Y, 0)) for x in range(3)} == {"oak_stairs[facing=north]"}


def test_stairs_that_were_saved_straight_stay_so_until_their_corner_is_edited(game, voxels):
    write_as_it_is(game, (0, Y, 0), "oak_stairs[facing=north]")
    write_as_it_is(game, (0, Y, -1), "oak_stairs[facing=east]")
    voxels.set((1, Y, 0), "stone")
    voxels.fill((-3, Y + 1, -3), (3, Y + 1, 3), "glass")
    with voxels.edit((-3, Y, -3), (3, Y, 3)) as region:
        region[2, 0, 3] = "bricks"
    game.tick(20)
    assert voxels.state((0, Y, 0)) == "oak_stairs[facing=north]"
    voxels.set((0, Y, -1), "oak_stairs[facing=west]")
    assert voxels.properties((0, Y, 0))["shape"] == "outer_left"


def test_a_join_that_is_asked_for_is_kept_but_pasted_fences_join_afresh(voxels):
    voxels.set((9, Y, 9), "oak_stairs[facing=north,shape=inner_left]")
    voxels.write((9, Y, 12), voxels.read((9, Y, 9), (9, Y, 9)))
    assert [voxels.properties((9, Y, z))["shape"] for z in (9, 12)] == ["inner_left"] * 2
    voxels.fill((0, Y, 0), (4, Y, 0), "oak_fence")
    voxels.write((0, Y, 5), voxels.read((1, Y, 0), (3, Y, 0)))
    assert [arms(voxels, (x, Y, 5)) for x in range(3)] == [{"east"}, {"east", "west"}, {"west"}]


def test_either_half_of_a_door_brings_changes_and_takes_the_other(voxels):
    lower, upper = (0, Y, 0), (0, Y + 1, 0)
    for first, second, half in ((lower, upper, "lower"), (upper, lower, "upper")):
        voxels.fill(lower, upper, "stone")
        voxels.set(first, f"oak_door[facing=east,half={half}]")
        voxels.set_properties(second, open=True)
        assert voxels.state(lower) == "oak_door[facing=east,half=lower,open=true]"
        assert voxels.state(upper) == "oak_door[facing=east,half=upper,open=true]"
        voxels.set(first, "bricks")
        assert (voxels.get(first), voxels.get(second)) == ("bricks", "air")


@pytest.mark.parametrize("facing", WAYS)
def test_a_fill_makes_whole_doors_and_beds(voxels, facing):
    voxels.fill((0, Y, 0), (1, Y + 3, 0), f"oak_door[facing={facing}]")
    assert [voxels.properties((1, Y + y, 0))["half"] for y in range(4)] == ["lower", "upper"] * 2
    voxels.fill((14, Y, 14), (17, Y, 17), f"bed[facing={facing}]")
    around = voxels.read((12, Y, 12), (19, Y, 19))
    assert around.mask("bed").sum() == 16 and around.mask(f"bed[facing={facing},part=head]").sum() == 8


def test_a_door_that_does_not_fit_under_the_sky_writes_nothing(voxels):
    with pytest.raises(EcsworldError, match="y = 256"):
        voxels.set((0, 255, 0), "oak_door")
    assert voxels.get((0, 255, 0)) == "air"


def test_a_door_goes_with_its_floor(game, voxels):
    voxels.set((3, Y, 3), "oak_door")
    voxels.set((3, Y - 1, 3), "air")
    game.tick(5)
    assert voxels.get((3, Y, 3)) == voxels.get((3, Y + 1, 3)) == "air"


def test_random_writes_leave_no_half_and_no_loose_arm(game, voxels):
    rng, store = random.Random(18), game.world.resource(VoxelStore)
    blocks = ["air", "air", "stone", "oak_fence", "oak_door", "oak_door[half=upper,open=true]"]
    blocks += [f"bed[facing={facing},part={part}]" for facing in WAYS for part in ("foot", "head")][::3]
    for _ in range(150):
        low = np.array([rng.randrange(13, 18), rng.randrange(70, 73), rng.randrange(13, 18)])
        size = [rng.randrange(1, 4) for _ in range(3)]
        if (how := rng.randrange(3)) == 0:
            voxels.set(low, rng.choice(blocks))
        elif how == 1:
            voxels.fill(low, low + size - 1, rng.choice(blocks))
        else:
            cells = np.reshape([rng.randrange(len(blocks) + 1) for _ in range(np.prod(size))], size)
            voxels.write(low, Region.from_array(cells, [None, *blocks]))
        for cell in itertools.product(range(12, 21), range(69, 76), range(12, 21)):
            state = store.state(cell)
            if state.other_cell is not None:
                other = store.state(tuple(map(sum, zip(cell, state.other_cell, strict=True))))
                assert other.type is state.type and other.other_cell == tuple(-n for n in state.other_cell)
                assert len(other.properties.items() - state.properties.items()) == 1
            elif state.type.name == "oak_fence":
                beside = {side: voxels.get(np.add(cell, way)) for side, way in WAYS.items()}
                assert arms(voxels, cell) == {side for side in WAYS if beside[side] in ("stone", "oak_fence")}


def test_a_plugins_terrain_joins_fences_across_chunks_and_completes_doors_and_beds(new_game):
    def decorate(chunk):
        chunk[(chunk.y == Y) & (chunk.z == 3) & (abs(chunk.x) <= 20)] = "oak_fence"
        chunk[(chunk.y == Y) & (chunk.x == -5) & (chunk.z >= 5)] = "glass_pane"
        if chunk.corner == (0, 0, 0):
            chunk[8, Y, 8] = "oak_door"
            chunk.place((15, Y, 10), "bed[facing=east]")
            chunk[2, Y, 12], chunk[2, Y, 11] = "oak_stairs[facing=north]", "oak_stairs[facing=east]"

    voxels = new_game(plugins=[lambda app: app.resource(Terrains).decorate(decorate)]).voxels
    assert [arms(voxels, (x, Y, 3)) for x in range(-20, 21)] == [{"east"}, *[{"east", "west"}] * 39, {"west"}]
    assert [arms(voxels, (-5, Y, z)) for z in range(5, 40)] == [{"south"}, *[{"north", "south"}] * 34]
    assert voxels.properties((8, Y + 1, 8))["half"] == "upper"
    assert [voxels.properties((x, Y, 10))["part"] for x in (15, 16)] == ["foot", "head"]
    assert voxels.state((2, Y, 12)) == "oak_stairs[facing=north]"
