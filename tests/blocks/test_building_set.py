"""The built-in blocks make whole families."""

import tomllib

import pytest

from ecsworld.paths import ASSETS
from ecsworld.voxel.block_types.built_in import built_in_blocks, built_in_state
from ecsworld.voxel.block_types.states import textures_of
from ecsworld.voxel.block_types.textures import built_in, built_in_names
from ecsworld.voxel.layout import UP

BLOCKS = built_in_blocks()
LISTS = tomllib.loads((ASSETS / "building_blocks.toml").read_text(encoding="utf-8"))["lists"]


def shapes_cut_from(material):
    return {block.shape for block in BLOCKS.values() if block.textures == BLOCKS[material].textures} - {"boxes"}


def test_there_are_over_two_hundred_and_each_has_a_category():
    assert len(BLOCKS) >= 200 and all(block.category for block in BLOCKS.values())


@pytest.mark.parametrize("wood", ["oak", "birch", "spruce", "cherry", "maple"])
def test_each_wood_has_its_family(wood):
    for shape in ("slab", "stairs", "fence", "gate", "door", "trapdoor"):
        assert (BLOCKS[f"{wood}_{shape}"].shape, BLOCKS[f"{wood}_{shape}"].sound) == (shape, "wood")
    assert {f"{wood}_log", f"stripped_{wood}_log", f"{wood}_leaves"} < BLOCKS.keys()


def test_each_stone_has_a_slab_stairs_and_a_wall():
    stones = [name for name, block in BLOCKS.items() if block.category == "Stone" and block.shape == "cube"]
    alone = [name for name in stones if shapes_cut_from(name) != {"cube", "slab", "stairs", "wall"}]
    ornaments = ["chiseled_stone_bricks", "marble_pillar", "terracotta", "obsidian"]
    assert alone == [*ornaments, "iron_block", "gold_block", "copper_block"]


def test_each_of_sixteen_dyes_has_its_blocks():
    kinds = ("wool", "carpet", "concrete", "glass", "glass_pane")
    assert len({BLOCKS[f"{dye}_{kind}"] for dye in LISTS["dyes"] for kind in kinds}) == 16 * 5


def test_every_texture_is_used_and_drawn_with_its_holes():
    used = {"missing"}
    for name, block in BLOCKS.items():
        own = {texture for texture in textures_of(block) if texture in built_in_names()}
        used |= own
        assert own >= set(block.textures) or block.boxes, name
        assert block.draw != "opaque" or all(built_in(texture)[..., 3].min() == 255 for texture in own), name
    assert used == built_in_names()


@pytest.mark.parametrize(("facing", "axis"), [("north", 0), ("south", 0), ("east", 1), ("west", 1)])
def test_rails_run_the_way_that_they_face(facing, axis):
    (top,) = (face for face in built_in_state(f"rail[facing={facing}]").faces if face.direction == UP)
    is_steel = built_in(top.texture)[..., 2] > 150
    assert not top.turned and is_steel.all(axis=axis).sum() == 4
