"""Region.rotated and Region.flipped."""

import numpy as np
import pytest

from ecsworld import Blocks, EcsworldError, Region
from ecsworld.blocks.ids import BlockIds


def space_taken(state):
    cells = np.zeros((16, 16, 16), bool)
    for box in np.rint(np.multiply(state.outline, 16)).astype(int):
        cells[box[0] : box[3], box[1] : box[4], box[2] : box[5]] = True
    return cells


def test_cells_turn_clockwise_from_above():
    region = Region((3, 1, 2), "air", corner=(5, 6, 7))
    region[0, 0, 0], region[2, 0, 0] = "stone", None  # North-west and north-east.
    turned = region.rotated(1)
    assert (turned.size, turned.corner) == ((2, 1, 3), (5, 6, 7))
    assert (turned[1, 0, 0], turned[1, 0, 2]) == ("stone", None)
    assert np.array_equal(region.rotated(-1).cells, region.rotated(3).cells)
    assert region.flipped("X")[2, 0, 0] == region.flipped("z")[0, 0, 1] == "stone"
    region.rotated(0)[0, 0, 0] = "dirt"
    assert region[0, 0, 0] == "stone"


def test_every_state_of_every_shape_takes_the_space_that_its_turn_gives_it(game):
    ids = game.world.resource(BlockIds)
    one_of_each = {(state.type.shape, state.type.orientation): state.type for state in ids.states[1:]}.values()
    states = [state for state in ids.states if any(state.type is kind for kind in one_of_each)]
    region = Region.from_array(np.zeros((1, 1, 1), int), [str(state) for state in states])
    assert len(states) > 200
    for changed, move, shapes in (
        (region.rotated(1), lambda cells: np.rot90(cells, 1, (0, 2)), None),
        (region.rotated(2), lambda cells: cells[::-1, :, ::-1], None),
        (region.flipped("x"), lambda cells: cells[::-1], None),
        (region.flipped("z"), lambda cells: cells[:, :, ::-1], None),
        (region.flipped("y"), lambda cells: cells[:, ::-1], ("slab", "stairs", "trapdoor", "door")),
    ):
        for state, text in zip(states, changed.palette, strict=True):
            if shapes is None or state.type.shape in shapes:
                assert np.array_equal(move(space_taken(state)), space_taken(ids.states[ids.id(text)])), (
                    str(state),
                    text,
                )


@pytest.mark.parametrize(
    ("block", "turned", "flipped"),
    [
        ("stone", "stone", "stone"),
        ("oak_stairs", "oak_stairs[facing=east]", "oak_stairs"),
        ("oak_log[axis=x]", "oak_log[axis=z]", "oak_log[axis=x]"),
        ("torch[facing=up]", "torch[facing=up]", "torch[facing=up]"),
        (
            "oak_door",
            "oak_door[facing=east,half=lower,open=false]",
            "oak_door[facing=north,half=lower,hinge=right,open=false]",
        ),
        ("mod:pipe[facing=east,n=2]", "mod:pipe[facing=south,n=2]", "mod:pipe[facing=west,n=2]"),
    ],
)
def test_a_region_made_by_hand_turns_its_states(block, turned, flipped):
    region = Region((1, 1, 1), block)
    assert (region.rotated(1)[0, 0, 0], region.flipped("x")[0, 0, 0]) == (turned, flipped)


def test_a_plugins_blocks_turn_and_a_door_stays_whole_upside_down(new_game):
    voxels = new_game(plugins=[lambda app: app.resource(Blocks).add("hatch", "red", shape="door")]).voxels
    voxels.set((0, 64, 0), "hatch")
    voxels.write((5, 64, 5), voxels.read((0, 64, 0), (0, 65, 0)).flipped("x").flipped("y").rotated(3))
    assert voxels.properties((5, 64, 5)) == {"facing": "west", "half": "lower", "hinge": "right", "open": "false"}
    assert voxels.properties((5, 65, 5))["half"] == "upper" and voxels.get((5, 66, 5)) == "air"


def test_bad_turns_are_refused():
    with pytest.raises(EcsworldError, match=r"whole number of quarter turns, not 0.5"):
        Region((1, 1, 1)).rotated(0.5)
    with pytest.raises(EcsworldError, match="not 'north'"):
        Region((1, 1, 1)).flipped("north")
