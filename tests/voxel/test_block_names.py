"""Other tools' blocks as ours, and back."""

import itertools

import numpy as np
import pytest

from ecsworld import Blocks, EcsworldError
from ecsworld.blocks.ids import BlockIds
from ecsworld.build_tools.block_names import block_text
from ecsworld.voxel.block_types.built_in import built_in_blocks, built_in_state
from ecsworld.voxel.block_types.state_text import parse_state, state_text
from ecsworld.voxel.block_types.states import states_of
from ecsworld.voxel.structures.names.exporting import color_palette, minecraft_palette
from ecsworld.voxel.structures.names.importing import our_blocks, our_palette
from ecsworld.voxel.structures.names.nearest import nearest_block
from ecsworld.voxel.structures.names.tables import name_table, table_file
from ecsworld.voxel.structures.names.words import Look
from ecsworld.voxel.structures.structure import ForeignBlock, Structure


def column(kind, *blocks, version=None):
    """The blocks lie one on another."""
    cells = np.arange(1, len(blocks) + 1, dtype=np.uint16).reshape(1, -1, 1)
    return Structure(kind, cells, [ForeignBlock("air"), *blocks], version)


def modern(text):
    name, properties = parse_state(text if ":" in text else f"minecraft:{text}")
    return ForeignBlock(name, tuple(properties.items()))


def numeric(number, data):
    return ForeignBlock(str(number), (("data", str(data)),))


def node(name, param2=0):
    return ForeignBlock(name, (("param2", str(param2)),))


def ours(kind, block, version=None):
    return our_palette(column(kind, block, version=version))[0][1]


def stacked(kind, *blocks):
    cells, palette, _ = our_blocks(column(kind, *blocks))
    return [palette[number] for number in cells.ravel()]


def pairs(lines):
    return [tuple(line.split()) for line in lines.strip().splitlines()]


def test_the_tables_name_only_states_that_exist():
    for game, table in itertools.product(("minecraft", "luanti"), ("same", "like")):
        assert [text for text in name_table(game, table).values() if text != "air" and not built_in_state(text)] == []
    assert name_table("minecraft", "export").keys() <= built_in_blocks().keys()
    assert all(nearest_block(Look(shape, "#808080")) for shape in table_file("words")["shapes"])


SAME = """
    oak_stairs[facing=east,half=top,shape=inner_left,waterlogged=true] oak_stairs[facing=east,half=top,shape=inner_left]
    stone_slab[type=top] plain_stone_slab[half=top]
    oak_door[facing=west,half=upper,hinge=right,open=true] oak_door[facing=west,half=upper,hinge=right,open=true]
    birch_fence_gate[facing=east,in_wall=true,open=true] birch_gate[facing=east,open=true]
    blue_bed[facing=south,occupied=false,part=head] bed[facing=south,part=head]
    wall_torch[facing=west] torch[facing=west]
    acacia_sign[rotation=5] sign[facing=west]
    wall_sign[facing=east] sign[facing=east,wall=true]
    cobblestone_wall[east=true,north=false,up=true] cobblestone_wall[east=low]
    brick_wall[south=tall] brick_wall[south=tall]
    red_stained_glass_pane[west=true] red_glass_pane[west=true]
    lantern[hanging=true] lantern[hanging=true]
    barrel[facing=north] barrel[axis=z]
    water[level=1] water[level=7]
    lava[level=9] lava[level=falling]
    grass tall_grass
    grass_block[snowy=true] snowy_grass
    large_fern[half=upper] fern
    vine[east=true] vine[facing=west]
    rail[shape=east_west] rail[facing=east]
    snow[layers=8] snow
    birch_sapling[stage=1] birch_sapling
    farmland[moisture=7] farmland
    grass_path dirt_path
    kelp[age=20] kelp
    tube_coral[waterlogged=true] blue_coral
    oak_stairs[facing=sideways,half=] oak_stairs[facing=north]
"""


@pytest.mark.parametrize(("theirs", "state"), pairs(SAME))
def test_minecrafts_states_are_kept(theirs, state):
    assert our_palette(column("sponge", modern(theirs))) == (["air", state], {})


def test_a_stone_slab_was_smooth_before_1_14():
    assert ours("structure", modern("stone_slab[type=top]"), 1631) == "smooth_stone_slab[half=top]"


SUBSTITUTES = """
    acacia_stairs[facing=east,half=top,shape=straight] maple_stairs[facing=east,half=top]
    stripped_jungle_wood[axis=x] stripped_oak_log[axis=x]
    deepslate_brick_wall[north=low] slate_brick_wall[north=low]
    quartz_slab[type=double] marble_slab[half=double]
    lapis_block blue_concrete
    red_sand terracotta
    snow[layers=1] white_carpet
    redstone_wire[power=3] red_carpet
    lever[face=wall,facing=east] stone_button[facing=east]
    red_wall_banner[facing=south] sign[facing=south,wall=true]
    potted_cactus flower_pot
    wheat[age=7] wheat_crop[age=3]
    carrots[age=3] carrot_crop[age=1]
    sweet_berry_bush[age=2] berry_bush[ripe=true]
    brain_coral[waterlogged=true] vine[facing=north,wall=false]
    create:cogwheel[axis=x] chain[axis=x]
    create:water_wheel chain[axis=y]
    mod:fir_steps[facing=west,half=bottom,shape=straight] spruce_stairs[facing=west]
    mod:entry[facing=west,half=upper,hinge=left] oak_door[facing=west,half=upper,open=false]
    mod:blue_stained_glass blue_glass
    mod:qwerty stone
"""


@pytest.mark.parametrize(("theirs", "state"), pairs(SUBSTITUTES))
def test_the_rest_get_the_nearest_block_and_are_reported(theirs, state):
    block = modern(theirs)
    assert our_palette(column("litematic", block)) == (["air", state], {block.name: parse_state(state)[0]})


LEGACY = """
    53 6 oak_stairs[facing=south,half=top]
    109 0 stone_brick_stairs[facing=east]
    17 9 spruce_log[axis=z]
    18 14 birch_leaves
    35 14 red_wool
    44 12 brick_slab[half=top]
    125 5 dark_oak_slab[half=double]
    50 2 torch[facing=west]
    50 5 torch[facing=up]
    65 3 ladder[facing=south]
    96 14 oak_trapdoor[facing=west,half=top,open=true]
    26 11 bed[facing=east,part=head]
    107 5 oak_gate[facing=west,open=true]
    59 7 wheat_crop[age=3]
    61 5 furnace[facing=east]
    155 3 marble_pillar[axis=x]
    233 0 red_concrete
"""


@pytest.mark.parametrize(("number", "data", "state"), pairs(LEGACY))
def test_data_values_are_read(number, data, state):
    assert ours("schematic", numeric(number, data)) == state


def test_every_numeric_block_is_filled_and_substitutes_have_their_ids():
    blocks = [numeric(number, data) for number in (*range(1, 256), 4095) for data in range(16)]
    palette, substitutes = our_palette(column("schematic", *blocks))
    assert all(built_in_state(text) for text in palette[1:])
    assert (substitutes["id 22 (lapis_block)"], substitutes["id 4095"]) == ("blue_concrete", "stone")


def test_halves_that_hold_part_of_a_state_complete_each_other():
    door = "spruce_door[facing=west,half={},hinge=right,open=true]"
    whole = [door.format("lower"), door.format("upper")]
    assert stacked("schematic", numeric(193, 6), numeric(193, 9)) == whole
    assert stacked("schematic", numeric(175, 4), numeric(175, 10)) == ["poppy", "poppy"]
    assert stacked("mts", node("mod:door_pine_c"), node("doors:hidden", 2)) == whole
    assert stacked("schematic", numeric(64, 8)) == ["oak_door[facing=east,half=upper,open=false]"]


NODES = """
    stairs:stair_wood 0 oak_stairs[facing=south]
    stairs:stair_stonebrick 21 stone_brick_stairs[facing=west,half=top]
    stairs:stair_junglewood 1 oak_stairs[facing=east]
    stairs:slab_cobble 22 cobblestone_slab[half=top]
    default:pine_tree 12 spruce_log[axis=x]
    default:torch_wall 2 torch[facing=west]
    default:torch 1 torch[facing=up]
    default:ladder_wood 4 ladder[facing=north]
    default:chest 1 chest[facing=west]
    default:lava_flowing 5 lava[level=5]
    beds:bed_top 3 bed[facing=west,part=head]
    doors:gate_wood_open 1 oak_gate[facing=east,open=true]
    xpanes:pane_flat 1 glass_pane[north=true,south=true]
    wool:violet 0 purple_wool
    walls:desertcobble 0 roof_wall
    farming:wheat_8 3 wheat_crop[age=3]
    farming:soil_wet 0 farmland
    ethereal:redwood_leaves 0 spruce_leaves
    ethereal:willow_twig 0 birch_leaves
    ethereal:palm_trunk 4 oak_log[axis=z]
"""


@pytest.mark.parametrize(("name", "param2", "state"), pairs(NODES))
def test_luantis_nodes_are_read(name, param2, state):
    assert ours("mts", node(name, param2)) == state


@pytest.mark.parametrize(
    ("name", "boxes"),
    [
        ("stairs:stair_wood", [(0, 0, 0, 2, 1, 2), (0, 1, 1, 2, 2, 2)]),
        ("stairs:stair_inner_wood", [(0, 0, 0, 2, 1, 2), (0, 1, 1, 2, 2, 2), (0, 1, 0, 1, 2, 1)]),
        ("stairs:stair_outer_wood", [(0, 0, 0, 2, 1, 2), (0, 1, 1, 1, 2, 2)]),
        ("doors:trapdoor", [(0, 0, 0, 2, 1, 2)]),
        ("doors:trapdoor_open", [(0, 0, 1, 2, 2, 2)]),
        *((f"doors:door_wood_{part}", [(0, 0, 0, 2, 2, 1)]) for part in "abcd"),
    ],
)
def test_a_turned_node_touches_the_same_corners_of_its_cell(name, boxes):
    """The boxes are in halves of a node. It turns about y from +z to +x, and from 20 up it is then rolled over."""
    corners = np.zeros((2, 2, 2), bool)
    for x0, y0, z0, x1, y1, z1 in boxes:
        corners[x0:x1, y0:y1, z0:z1] = True
    for param2 in (0, 1, 2, 3) if "door_" in name else (0, 1, 2, 3, 20, 21, 22, 23):
        expected = np.rot90(np.rot90(corners, param2 % 4, (2, 0)), 2 * (param2 >= 20), (0, 1))
        outline = built_in_state(ours("mts", node(name, param2))).outline
        for corner in np.ndindex(2, 2, 2):
            is_filled = any(all(box[n] <= corner[n] <= box[n + 3] for n in range(3)) for box in outline)
            assert is_filled == expected[corner], (param2, corner)


def test_every_built_in_state_comes_back_from_minecrafts_names():
    texts = [str(state) for block in built_in_blocks().values() for state in states_of(block)]
    blocks = minecraft_palette(texts, built_in_state)
    assert our_palette(column("sponge", *blocks)) == (["air", *texts], {})
    elsewhere, substitutes = our_palette(column("sponge", *(block._replace(ours="") for block in blocks)))
    for text, block, read in zip(texts, blocks, elsewhere[1:], strict=True):
        assert bool(block.ours) == (read != text or block.name in substitutes)
        if built_in_state(text).type.shape not in ("boxes", "plant"):
            assert built_in_state(read).collision == built_in_state(text).collision, text


EXPORTED = """
    air air
    stone_slab[half=double] stone_brick_slab[type=double]
    plain_stone_slab[half=top] stone_slab[type=top]
    torch[facing=up] torch
    torch[facing=east] wall_torch[facing=east]
    sign[facing=west] oak_sign[rotation=4]
    sign[facing=west,wall=true] oak_wall_sign[facing=west]
    oak_leaves oak_leaves[persistent=true]
    water water[level=0]
    barrel[axis=x] barrel[facing=east]
    tall_grass short_grass
    maple_gate[facing=east,open=true] acacia_fence_gate[facing=east,open=true]
    brick_wall[east=low,west=tall] brick_wall[east=low,north=none,south=none,up=false,west=tall]
    wheat_crop[age=3] wheat[age=7]
    berry_bush[ripe=true] sweet_berry_bush[age=3]
    old_chest[facing=east,loot=ruin] chest[facing=east]
    color_3050c0 blue_concrete
    gone:pine_slab[half=top] spruce_slab[type=top]
"""


@pytest.mark.parametrize(("text", "theirs"), pairs(EXPORTED))
def test_minecraft_gets_its_own_spelling(text, theirs):
    (block,) = minecraft_palette([text], built_in_state)
    assert state_text(block.name, dict(block.properties)) == f"minecraft:{theirs}"
    assert ours("sponge", block) == text


def test_a_plugins_block_is_exported_by_its_shape_and_colour(new_game):
    def mod(app):
        blocks = app.resource(Blocks)
        blocks.add("a", "#c03030")
        blocks.add("b", "#f0eee8", shape="stairs")
        blocks.add("c", "#808080", boxes=[{"from": (6, 0, 6), "to": (10, 4, 10)}])

    ids = new_game(plugins=[mod]).world.resource(BlockIds)
    texts = ["mod:a", "mod:b[facing=east]", "mod:c"]
    blocks = minecraft_palette(texts, lambda text: ids.states[ids.id(text)])
    assert [block.name[10:] for block in blocks] == ["red_concrete", "quartz_stairs", "flower_pot"]
    assert ("facing", "east") in blocks[1].properties and our_palette(column("sponge", *blocks))[0][1:] == texts
    (color,) = color_palette(["mod:a"], lambda text: ids.states[ids.id(text)])
    assert list(bytes.fromhex(color.name[1:])) == pytest.approx([0xC0, 0x30, 0x30], abs=2)


def test_colours_are_kept_and_other_blocks_get_that_of_their_textures():
    assert our_palette(column("vox", ForeignBlock("#ffd9a0"))) == (["air", "color_ffd9a0"], {})
    _, exact, *means = color_palette(["air", "color_ffd9a0", "red_wool", "grass", "water"], built_in_state)
    assert exact.name == "#ffd9a0"
    assert [np.argmax(list(bytes.fromhex(mean.name[1:]))) for mean in means] == [0, 1, 2]


def test_commands_take_the_true_equivalents_and_no_others(game):
    ids = game.world.resource(BlockIds)
    typed = ["minecraft:snow_block", "Glowstone", "cave_air", "0", "jungle_wall_sign[facing=east]", "lime_bed"]
    assert [block_text(ids, text) for text in typed] == [
        "snow",
        "lamp",
        "air",
        "air",
        "sign[facing=east,wall=true]",
        "bed",
    ]
    for text in ("oak_plnks", "minecraft:acacia_planks", "purpel_bed"):
        with pytest.raises(EcsworldError, match="There is no block called"):
            block_text(ids, text)


def test_a_chest_has_the_colour_of_its_wood_and_not_of_its_latch():
    red, _, blue = bytes.fromhex(color_palette(["chest"], built_in_state)[0].name[1:])
    assert red > 1.5 * blue
