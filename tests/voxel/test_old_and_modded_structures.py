"""Files from Minecraft before 1.13, and with mods' blocks."""

import numpy as np
import pytest
import structure_files as files
from nbtlib import Compound, Int, Short, String

from ecsworld import Region
from ecsworld.voxel.structures.converting.saving import save
from ecsworld.voxel.structures.formats.reading import read_structure

RENAMED = {
    "grass[snowy=false]": "grass",
    "snow": "snow",
    "wool[color=silver]": "light_gray_wool",
    "stained_hardened_clay[color=blue]": "blue_terracotta",
    "stone[variant=granite]": "granite",
    "log2[axis=x,variant=dark_oak]": "dark_oak_log[axis=x]",
    "stone_stairs[facing=east,half=top,shape=straight]": "cobblestone_stairs[facing=east,half=top]",
    "stone_slab[half=top,variant=brick]": "brick_slab[half=top]",
    "double_wooden_slab[variant=birch]": "birch_slab[half=double]",
    "torch[facing=west]": "torch[facing=west]",
    "oak_stairs[facing=south]": "oak_stairs[facing=south]",
}


def stored(folder, root):
    (path := folder / "build.nbt").write_bytes(files.zipped(files.nbt(root)))
    return path


def old_structure(cells, states, version=1343):
    root = files.structure_block(np.array(cells), [f"minecraft:{state}" for state in states])
    del root["DataVersion"]
    return root | ({"DataVersion": Int(version)} if version else {})


def blocks(path):
    region = Region.load(path)
    return np.array(region.palette)[region.cells].ravel().tolist()


@pytest.mark.parametrize("version", [1343, None])
def test_old_names_are_read_with_their_variants_also_once_converted(tmp_path, version):
    path = stored(tmp_path, old_structure(np.arange(len(RENAMED)).reshape(-1, 1, 1), RENAMED, version))
    save(read_structure(path), tmp_path / "new.schem")
    assert blocks(path) == blocks(tmp_path / "new.schem") == list(RENAMED.values())
    assert Region.load(path).substitutes == {}


def test_a_file_with_no_version_and_no_old_property_has_the_later_names(tmp_path):
    path = stored(tmp_path, old_structure([[[0]]], ["stone_stairs[facing=east]"], None))
    assert blocks(path) == ["plain_stone_stairs[facing=east]"]


def test_an_old_files_doors_are_completed_and_its_fences_joined(tmp_path):
    halves = [
        "wooden_door[facing=east,half=lower,hinge=left,open=true]",
        "wooden_door[facing=north,half=upper,hinge=right,open=false]",
    ]
    door = blocks(stored(tmp_path, old_structure([[[0], [1]]], halves)))
    assert door == [f"oak_door[facing=east,half={half},hinge=right,open=true]" for half in ("lower", "upper")]
    fence = blocks(stored(tmp_path, old_structure([[[0]], [[0]]], ["fence[east=false,west=false]"])))
    assert fence == ["oak_fence[east=true]", "oak_fence[west=true]"]


@pytest.mark.parametrize(
    "listed",
    [
        {"SchematicaMapping": Compound({"minecraft:stone": Short(1), "Rocks:marbleStairs": Short(200)})},
        {"BlockIDs": Compound({"1": String("minecraft:stone"), "200": String("rocks:marble_stairs")})},
    ],
)
def test_a_mods_id_goes_by_the_name_that_its_file_lists(tmp_path, listed):
    path = stored(tmp_path, files.schematic(np.array([[[1, 200]]]), np.array([[[0, 5]]])) | listed)
    save(read_structure(path), tmp_path / "new.schem")
    assert blocks(path) == ["stone", "marble_stairs[facing=west,half=top]"] == blocks(tmp_path / "new.schem")
    assert Region.load(path).substitutes == {"id 200 (rocks:marble_stairs)": "marble_stairs"}


def test_a_luanti_mods_nodes(tmp_path):
    nodes = {
        "mcl_core:lava_source": "lava",
        "mcl_core:sand": "sand",
        "mcl_furnaces:furnace": "furnace[facing=north]",
        "mcl_stairs:slab_wood_top": "oak_slab[half=top]",
        "mcl_stairs:slab_darkwood_double": "dark_oak_slab[half=double]",
        "mcl_trees:wood_birch": "birch_planks",
        "mod:air": "stone",
        "mod:lamp": "lamp",
    }
    (path := tmp_path / "it.mts").write_bytes(files.mts(np.arange(len(nodes)).reshape(-1, 1, 1), list(nodes)))
    assert blocks(path) == list(nodes.values())
    assert Region.load(path).substitutes.keys() == nodes.keys()
    path.write_bytes(files.mts(np.zeros((1, 1, 1), int), ["mcl_walls:cobble"]))
    assert blocks(path) == ["cobblestone_wall"]
