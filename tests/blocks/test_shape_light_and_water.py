"""What each shape keeps out: light, water and rays."""

import pytest
from block_steps import come_to_rest

from ecsworld import Blocks
from ecsworld.blocks.textures import BlockTextures
from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.block_types.states import textures_of


def plain_door(app):
    app.resource(Blocks).add("plank_door", "oak_planks", shape="door")
    app.resource(Blocks).add("plank_hatch", "oak_planks", shape="trapdoor")


@pytest.fixture
def room(new_game):
    """A closed room, inside from (4, 64, 4) to (6, 65, 6)."""
    game = new_game(plugins=[plain_door])
    game.voxels.fill((3, 63, 3), (7, 66, 7), "stone")
    game.voxels.fill((4, 64, 4), (6, 65, 6), "air")
    return game


def test_daylight_comes_in_by_what_is_open_or_has_gaps(room):
    voxels, wall, roof = room.voxels, (5, 64, 7), (5, 66, 5)
    dark = {wall: ["plank_door", "plank_door[facing=south]", "oak_slab[half=double]"]}
    dark[roof] = ["plank_hatch", "plank_hatch[half=top]", "oak_slab", "roof_stairs[shape=outer_left]"]
    lit = {wall: ["plank_door[open=true]", "oak_door", "glass_pane", "oak_fence", "oak_gate", "oak_slab"]}
    lit[roof] = ["plank_hatch[open=true]", "oak_trapdoor", "ladder", "brick_wall"]
    for is_lit, cases in ((False, dark), (True, lit)):
        for cell, block in ((at, each) for at in cases for each in cases[at]):
            voxels.set(cell, block)
            assert (voxels.light((5, 64, 5))[0] > 0) == is_lit, block
            voxels.fill((3, 64, 7), (7, 65, 7), "stone")
            voxels.set(roof, "stone")


def test_a_lantern_lights_a_room(room):
    room.voxels.set((4, 65, 4), "lantern[hanging=true]")
    assert room.voxels.light((5, 65, 4)) == (0, 13) and room.voxels.light((2, 65, 4))[1] == 0


@pytest.mark.parametrize("block", ["oak_door[open=true]", "oak_fence", "glass_pane", "red_carpet", "sign", "oak_gate"])
def test_water_stops_at_a_shape_and_leaves_it_whole(room, block):
    room.voxels.set((5, 64, 7), block)
    before = room.voxels.state((5, 64, 7))
    room.voxels.set((5, 64, 5), "water")
    come_to_rest(room)
    assert [room.voxels.get((5, 64, z)) for z in (6, 8)] == ["water", "air"]
    assert room.voxels.state((5, 64, 7)) == before


def test_a_ray_meets_only_what_is_there(game):
    def hit(block, x, y):
        game.voxels.set((5, 64, 5), block)
        found = game.voxels.raycast((5 + x, 64 + y, 8), (0, 0, -1), 4)
        return found and found.point.z - 5

    assert [hit("oak_door", 0.5, 1.5), hit("oak_door[open=true]", 0.5, 1.5)] == [1, None]
    assert [hit("oak_fence", 0.5, 0.5), hit("oak_fence", 0.2, 0.5), hit("oak_fence", 0.5, 1.2)] == [10 / 16, None, None]
    assert [hit("red_carpet", 0.5, 0.03), hit("red_carpet", 0.5, 0.1)] == [1, None]


def test_a_built_in_is_opaque_unless_its_textures_have_holes():
    pixels = BlockTextures().pixels
    for block in built_in_blocks().values():
        has_holes = any(pixels(name)[..., 3].min() < 255 for name in textures_of(block))
        assert has_holes == (block.draw != "opaque"), block.name
