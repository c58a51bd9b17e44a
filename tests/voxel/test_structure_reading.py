"""Each structure format is read as its specification says."""

import itertools
import json
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import structure_files as files
from nbtlib import Compound, Int, IntArray, List, Long, String
from structure_files import STATES, chunk, group, layer, lopsided, model, nbt, scene, shape, transform, vox, zipped

from ecsworld import Region
from ecsworld.voxel.structures.formats import slices
from ecsworld.voxel.structures.formats.palettes import state_text
from ecsworld.voxel.structures.formats.reading import read_structure
from ecsworld.voxel.structures.formats.summary import summarize

CORPUS = Path(__file__).resolve().parents[3] / "shared" / "structures"
MANIFEST = CORPUS / "manifest.json"
SAMPLES = files.samples()
MANY = ["minecraft:air", *(f"mod:block_{number}" for number in range(1, 300))]


@pytest.fixture(params=[7, slices.SLICE], ids=["sliced", "whole"])
def read(request, tmp_path, monkeypatch):
    monkeypatch.setattr(slices, "SLICE", request.param)

    def read(data, name="build.schem"):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else zipped(nbt(data)))
        return read_structure(tmp_path / name)

    return read


def texts(structure):
    """Each cell's block, with nothing for an empty one."""
    assert structure.cells.dtype == np.uint16
    assert set(structure.cells.flat) | {0} == set(range(len(structure.palette)))
    return np.array(["", *map(state_text, structure.palette[1:])])[structure.cells].tolist()


def expected(cells, states=STATES):
    return np.array(["", *states[1:]])[cells].tolist()


def filled(structure):
    return {
        tuple(cell): structure.palette[structure.cells[tuple(cell)]].name
        for cell in np.argwhere(structure.cells).tolist()
    }


@pytest.mark.skipif(not MANIFEST.is_file(), reason="the structures are not at ../shared/structures")
def test_real_files_match_their_manifest():
    entries = json.loads(MANIFEST.read_text(encoding="utf-8"))
    assert entries
    for entry in entries:
        structure = read_structure(CORPUS / entry["file"])
        found = summarize(structure) | {"data_version": structure.data_version}
        assert found == {key: entry[key] for key in found}, entry["file"]


def test_a_summary_counts_kinds_without_their_properties(read):
    cells = np.zeros((4, 3, 3), int)
    cells[1, 1, 0], cells[3, 1, 0], cells[3, 2, 0] = 1, 2, 3
    summary = summarize(read(files.sponge(cells, ["air", "stone", "log[axis=x]", "log[axis=y]"])))
    assert summary == {"format": "sponge", "size": [3, 2, 1], "cells": 3, "kinds": 2, "centre": [1.833, 0.833, 0.5]}


def test_a_summary_of_a_lopsided_build(read):
    cells = lopsided(2, (4, 6, 5))
    summary = summarize(read(files.sponge(cells)))
    assert summary["cells"] == np.count_nonzero(cells)
    assert summary["centre"] == pytest.approx(np.argwhere(cells).mean(axis=0) + 0.5, abs=0.0005)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_format_is_told_by_content_and_not_by_name(read, name):
    right = read(SAMPLES[name], name)
    assert right.format == {"schem": "sponge", "nbt": "structure"}.get(name[2:], name[2:])
    for other in ("B.SCHEMATIC", "b.vox", "b"):
        assert texts(read(SAMPLES[name], other)) == texts(right)


@pytest.mark.parametrize("name", SAMPLES)
def test_progress_rises_to_one(tmp_path, monkeypatch, name):
    monkeypatch.setattr(slices, "SLICE", 7)
    (tmp_path / name).write_bytes(SAMPLES[name])
    shares = []
    read_structure(tmp_path / name, shares.append)
    assert shares == sorted(shares) and shares[0] >= 0 and shares[-1] == 1 and len(set(shares)) > 5


def test_threads_read_side_by_side(tmp_path):
    for name, data in SAMPLES.items():
        (tmp_path / name).write_bytes(data)
    paths = [tmp_path / name for name in SAMPLES] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(map(texts, pool.map(read_structure, paths))) == [texts(read_structure(path)) for path in paths]


@pytest.mark.parametrize(
    "pack",
    [bytes, zlib.compress, lambda data: zipped(data[:50]) + zipped(data[50:]), lambda data: zipped(data) + b"\0junk"],
    ids=["plain", "zlib", "two members", "padded"],
)
def test_nbt_may_be_packed_in_any_way(read, pack):
    assert texts(read(pack(nbt(files.sponge(lopsided()))))) == expected(lopsided())


@pytest.mark.parametrize("version", [1, 2, 3])
def test_sponge_versions(read, version):
    cells = lopsided(300, (9, 8, 7))
    structure = read(files.sponge(cells, MANY, version))
    assert texts(structure) == expected(cells, MANY)
    assert structure.data_version == (3465 if version > 1 else None)


@pytest.mark.parametrize("numbers", [(3, 0, 2, 1), (7, 90, 200, 20_000), (2**31 - 1, 5, 2**21, 0)])
def test_a_sponge_palette_may_number_its_blocks_in_any_way(read, numbers):
    assert texts(read(files.sponge(lopsided(), numbers=numbers))) == expected(lopsided())


def test_a_sponge_side_is_unsigned(read):
    assert read(files.sponge(np.ones((40_000, 1, 1), int))).cells.shape == (40_000, 1, 1)


def test_states_are_given_one_spelling(read):
    states = ["stone", "minecraft:stone[]", "log[b=2, a=1]", "minecraft:log[a=1,b=2]", 'chest[a=1]{Items:[{b:"c"}]}']
    structure = read(files.sponge(np.arange(5).reshape(1, 1, 5), states))
    assert texts(structure) == [[[*["minecraft:stone"] * 2, *["minecraft:log[a=1,b=2]"] * 2, "minecraft:chest[a=1]"]]]
    assert len(structure.palette) == 4


def test_a_state_in_tags_is_the_same_as_in_text(read):
    properties = Compound(b=Int(2), a=String(" 1"))
    palette = [Compound(Name=String("log[a=1,b=2]")), Compound(Name=String("log"), Properties=properties)]
    root = files.structure_block(np.arange(2).reshape(1, 1, 2)) | {"palette": List[Compound](palette)}
    assert texts(read(root)) == [[["minecraft:log[a=1,b=2]"] * 2]]


def test_a_data_version_that_is_not_an_int_is_ignored(read):
    assert read(files.sponge(lopsided()) | {"DataVersion": Long(2**62)}).data_version is None


def test_every_kind_of_air_is_trimmed_away(read):
    states = ["air", "minecraft:cave_air", "VOID_AIR", "minecraft:structure_void", "minecraft:water[level=0]", "unused"]
    cells = lopsided(4, (5, 6, 7))
    cells[1, 2, 3] = cells[2, 2, 5] = 4
    for root in (
        files.sponge(cells, states),
        files.litematic(files.region(cells, states)),
        files.structure_block(cells, states),
    ):
        assert texts(read(root)) == [[[states[4], "", ""]], [["", "", states[4]]]]


def legacy(ids, data):
    return np.vectorize(lambda number, value: f"{number}[data={value}]" if number else "")(ids, data).tolist()


def test_a_legacy_block_is_an_id_and_four_bits_of_data(read):
    ids, data = lopsided(256) * (lopsided() > 0), lopsided(200)
    structure = read(files.schematic(ids, data))
    assert texts(structure) == legacy(ids, data & 15)
    assert summarize(structure)["kinds"] == len(set(ids.flat) - {0})


@pytest.mark.parametrize("writer", ["MCEdit", "WorldEdit", "Schematica"])
def test_legacy_ids_above_255(read, writer):
    ids = lopsided(4096, (3, 3, 5))
    ids[1, 1, 1] = 256
    root, high = files.schematic(ids, ids & 3), files.yzx(ids >> 8)
    pairs = list(itertools.zip_longest(high[::2], high[1::2], fillvalue=0))
    root |= {
        "MCEdit": {"AddBlocks": files.byte_array(first << 4 | second for first, second in pairs)},
        "WorldEdit": {
            "AddBlocks": files.byte_array(second << 4 | first for first, second in pairs),
            "WEOriginX": Int(0),
        },
        "Schematica": {"Add": files.byte_array(high)},
    }[writer]
    assert texts(read(root)) == legacy(ids, ids & 3)


def test_a_legacy_file_may_lack_data_and_the_last_high_bits(read):
    root = files.schematic(np.ones((20, 1, 1), int), np.ones((20, 1, 1), int)) | {"AddBlocks": files.byte_array([0x10])}
    del root["Data"]
    assert texts(read(root)) == [[["257[data=0]"]], *[[["1[data=0]"]]] * 19]


@pytest.mark.parametrize("kinds", [2, 4, 5, 17, 33, 128, 129, 300])
def test_litematic_indices_cross_words(read, kinds):
    cells = lopsided(kinds, (5, 6, 7))
    structure = read(files.litematic(files.region(cells, MANY[:kinds])))
    assert (texts(structure), structure.data_version) == (expected(cells, MANY), 3465)


def test_litematic_regions_overlap_and_reach_back(read):
    first, second = np.array([1, 1, 2]).reshape(3, 1, 1), np.array([[3, 0, 3], [0, 0, 0]]).T.reshape(3, 1, 2)
    regions = files.region(first, position=(-5, 0, 0)), files.region(second, position=(-1, 0, 1), signs=(-1, -1, -1))
    nothing = files.region(np.zeros((0, 1, 1), int), position=(10**6, 0, 0))
    assert texts(read(files.litematic(*regions, nothing))) == expected(np.array([1, 1, 3, 0, 3]).reshape(5, 1, 1))
    under = files.region(np.array([3, 0, 3]).reshape(3, 1, 1), position=(-5, 0, 0))
    assert texts(read(files.litematic(regions[0], under))) == expected(np.array([3, 1, 3]).reshape(3, 1, 1))


def test_a_structure_blocks_entries_may_be_sparse_and_of_any_form(read):
    cells = lopsided()
    chest = Compound(Items=List[Compound]([Compound(id=String("stick"))]))
    root = files.structure_block(cells)
    listed = [tuple(cell) for cell in np.argwhere(cells).tolist()][::-1]
    root["blocks"] = List[Compound](
        files.block(cell, cells[cell], number % 3 == 0, **({"nbt": chest} if number % 7 == 0 else {}))
        for number, cell in enumerate(listed)
    )
    root["blocks"][1]["pos"] = IntArray(listed[1])
    assert texts(read(root)) == expected(cells)


def test_the_first_of_several_palettes_is_taken(read):
    root = files.structure_block(lopsided())
    root["palettes"] = List[List]([root.pop("palette"), files.state_tags(MANY[:4])])
    assert texts(read(root)) == expected(lopsided())


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_mts_versions(read, version):
    names, cells, param2 = ["ignore", "default:stone", "air", "stairs:stair_wood"], lopsided(), lopsided(256)
    spelled = np.vectorize(lambda number, value: f"{names[number]}[param2={value}]" if number % 2 else "")
    assert texts(read(files.mts(cells, names, param2, version))) == spelled(cells, param2).tolist()


WHITE, RED = "#ffffff", "#ee0000"
DOT = model((1, 1, 1), (0, 0, 0, 1))


def test_a_vox_has_z_up_and_a_default_palette(read):
    voxels = (0, 0, 0, 1), (1, 0, 0, 2), (0, 1, 0, 37), (0, 0, 1, 215), (2, 0, 0, 216), (3, 0, 0, 245), (4, 0, 0, 255)
    assert filled(read(vox(model((9, 9, 9), *voxels, (8, 8, 8, 0))))) == {
        (0, 0, 1): WHITE,
        (1, 0, 1): "#ffffcc",
        (0, 0, 0): "#ccffff",
        (0, 1, 1): "#000033",
        (2, 0, 1): RED,
        (3, 0, 1): "#000011",
        (4, 0, 1): "#111111",
    }


def test_a_vox_palette_starts_at_one_whatever_its_index_map(read):
    colors = chunk("RGBA", bytes([1, 2, 3, 255, 1, 2, 3, 255, 4, 5, 6, 0]).ljust(1024, b"\0"))
    voxels = model((3, 1, 1), (0, 0, 0, 1), (1, 0, 0, 2), (2, 0, 0, 3))
    structure = read(vox(voxels, colors, chunk("IMAP", bytes(range(256))[::-1]), chunk("NOTE", b"?")))
    assert texts(structure) == [[["#010203"]], [["#010203"]], [["#040506"]]]
    assert summarize(structure)["kinds"] == 3


def rotations():
    for axes, signs in itertools.product(itertools.permutations(range(3)), itertools.product((0, 1), repeat=3)):
        bits = axes[0] | axes[1] << 2 | signs[0] << 4 | signs[1] << 5 | signs[2] << 6
        yield bits, np.eye(3)[list(axes)] * np.where(signs, -1, 1)[:, None]


def test_vox_models_turn_about_their_middles_under_their_parents(read):
    size, voxels = (2, 3, 5), [(0, 0, 0, 1), (1, 0, 0, 1), (1, 2, 0, 1), (1, 2, 4, 1)]
    turns = list(rotations())
    for (outer_bits, outer), (inner_bits, inner) in zip(turns, turns[7:] + turns[:7], strict=True):
        graph = [transform(0, 1), group(1, 2, 6), transform(2, 3, {"_r": outer_bits, "_t": "20 -3 1"}), group(3, 4)]
        graph += [transform(4, 5, {"_r": inner_bits, "_t": "1 2 -4"}), shape(5, 0), transform(6, 7), shape(7, 1)]
        middles = np.array(voxels)[:, :3] + 0.5 - np.array(size) // 2
        points = np.array([(0.5, 0.5, 0.5), *((middles @ inner.T + (1, 2, -4)) @ outer.T + (20, -3, 1))])
        cells = np.floor(points[:, [0, 2, 1]] * (1, 1, -1)).astype(int)
        found = filled(read(vox(model(size, *voxels), DOT, *graph)))
        assert set(found) == set(map(tuple, (cells - cells.min(axis=0)).tolist()))


def test_hidden_vox_nodes_and_layers_are_left_out(read):
    far = {"_t": "1000000 0 0"}
    nodes = [transform(3, 2, layer=0, _hidden=0), transform(4, 2, {"_t": "2 0 0"}, layer=5)]
    nodes += [transform(5, 2, far, _hidden=1), transform(6, 7, far, layer=1), group(7, 3), group(8, 9, _hidden=1)]
    graph = [transform(0, 1), group(1, 3, 4, 5, 6, 8), shape(2, 0), *nodes, transform(9, 2, far)]
    structure = read(vox(DOT, *graph, layer(0, _hidden=0), layer(1, _name="roof", _hidden=1)))
    assert filled(structure) == {(0, 0, 0): WHITE, (2, 0, 0): WHITE}


def test_a_vox_is_taken_at_its_first_frame(read):
    models = DOT, model((1, 1, 1), (0, 0, 0, 216))
    assert filled(read(vox(chunk("PACK", files.ints(2)), *models))) == {(0, 0, 0): WHITE}
    moving = transform(3, 2, {"_f": 5, "_t": "9 0 0"}, {"_f": 0, "_t": "0 0 1"})
    graph = transform(0, 1), group(1, 3, 4), shape(2, (0, {"_f": 3}), (1, {"_f": 0})), moving, transform(4, 2)
    assert filled(read(vox(*models, *graph))) == {(0, 0, 0): RED, (0, 1, 0): RED}


def test_a_later_vox_instance_covers_an_earlier_one(read):
    pair = model((2, 1, 1), (0, 0, 0, 1), (1, 0, 0, 216))
    assert texts(read(vox(pair, scene({}, {"_t": "1 0 0"})))) == [[[WHITE]], [[WHITE]], [[RED]]]


def test_a_vox_may_leave_its_length_at_zero(read):
    assert filled(read(vox() + DOT)) == {(0, 0, 0): WHITE}


def test_minecraft_classics_cloth_is_wool(tmp_path):
    root = files.schematic(np.array([[[21, 36, 1]]]), np.zeros((1, 1, 3), int)) | {"Materials": String("Classic")}
    (path := tmp_path / "old.schematic").write_bytes(files.zipped(files.nbt(root)))
    region = Region.load(path)
    assert [region[0, 0, z] for z in range(3)] == ["red_wool", "white_wool", "stone"]
