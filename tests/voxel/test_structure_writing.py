"""Sponge schematics and .vox files are written as their specifications say, and come back whole."""

import gzip
import io
import struct

import nbtlib
import numpy as np
import pytest
import structure_files as files
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from ecsworld.errors import EcsworldError
from ecsworld.voxel.structures.formats import slices, varints
from ecsworld.voxel.structures.formats.palettes import AIR, state_from_text
from ecsworld.voxel.structures.formats.reading import read_structure
from ecsworld.voxel.structures.formats.sponge import DATA_VERSION, write_sponge
from ecsworld.voxel.structures.formats.vox import write_vox
from ecsworld.voxel.structures.structure import ForeignBlock, Structure

PLAIN = [AIR, *map(state_from_text, files.STATES[1:])]
WOOL = ForeignBlock("minecraft:red_wool")
OURS = [AIR, WOOL, WOOL._replace(ours="color_ff0000"), WOOL._replace(ours="mod:rüby%41\U0001f48e[cut=true]")]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("written") / "build"

    def read(data):
        path.write_bytes(data)
        return read_structure(path)

    return read


def built(cells, palette):
    return Structure("sponge", np.asarray(cells, np.uint16), palette)


def blocks(structure):
    return structure.cells.shape, [structure.palette[number] for number in structure.cells.flat]


def tags(data):
    return nbtlib.File.parse(io.BytesIO(gzip.decompress(data)))


def colors(values):
    return [AIR, *(ForeignBlock(f"#{value:06x}") for value in values)]


@st.composite
def builds(draw, palettes):
    palette = draw(palettes)
    cells = draw(arrays(np.uint16, array_shapes(min_dims=3, max_dims=3), elements=st.integers(0, len(palette) - 1)))
    cells[0, 0, 0], cells[-1, -1, -1] = 1, len(palette) - 1
    return built(cells, palette)


minecraft_blocks = st.builds(
    lambda block, ours: block._replace(ours=ours), st.sampled_from(PLAIN[1:]), st.just("") | st.text(max_size=5)
)


@settings(max_examples=60)
@given(builds(st.lists(minecraft_blocks, min_size=1, max_size=8).map(lambda palette: [AIR, *palette])))
def test_a_sponge_round_trip_keeps_every_cell(read, structure):
    assert blocks(read(write_sponge(structure))) == blocks(structure)


@settings(max_examples=60)
@given(builds(st.lists(st.integers(0, 0xFFFFFF), min_size=1, max_size=8).map(colors)))
def test_a_vox_round_trip_keeps_every_cell(read, structure):
    assert blocks(read(write_vox(structure))) == blocks(structure)


@given(st.lists(st.sampled_from([0, 127, 128, 16_383, 16_384, 65_535]) | st.integers(0, 65_535), min_size=1))
def test_varints_agree_with_the_obvious_ones(numbers):
    data = b"".join(map(files.varint, numbers))
    assert varints.encoded(np.array(numbers, np.uint16)) == data
    assert np.concatenate(list(varints.decoded(np.frombuffer(data, np.uint8), len(numbers)))).tolist() == numbers


def test_a_sponge_file_is_version_3_to_the_letter():
    cells = files.lopsided()
    data = write_sponge(built(cells, PLAIN))
    file, expected = tags(data), files.sponge(cells, version=3)["Schematic"]
    expected |= {"DataVersion": nbtlib.Int(DATA_VERSION), "Offset": nbtlib.IntArray([0, 0, 0])}
    expected["Blocks"]["BlockEntities"] = nbtlib.List[nbtlib.Compound]()
    assert (file.root_name, list(file)) == ("", ["Schematic"])
    assert {name: tag.snbt() for name, tag in file["Schematic"].items()} == {
        name: tag.snbt() for name, tag in expected.items()
    }
    assert data[4:8] == bytes(4), "The gzip header has no time, so the same build gives the same bytes."


def test_a_long_sponge_side_is_unsigned_and_a_longer_one_is_refused(read):
    data = write_sponge(built(np.ones((1, 1, 65_535)), PLAIN[:2]))
    assert tags(data)["Schematic"]["Length"] == -1 and read(data).cells.shape == (1, 1, 65_535)
    with pytest.raises(EcsworldError, match="65,535 a side"):
        write_sponge(built(np.ones((1, 1, 65_536)), PLAIN[:2]))


def test_many_of_our_blocks_may_share_each_of_many_states(read, monkeypatch):
    monkeypatch.setattr(slices, "SLICE", 100)
    palette = [AIR, *(ForeignBlock(f"mod:block_{number}") for number in range(200))]
    palette += [WOOL._replace(ours=f"color_{number:06x}") for number in range(299)]
    structure = built(files.lopsided(500, (10, 11, 12)), palette)
    assert blocks(read(write_sponge(structure))) == blocks(structure)


def test_our_block_is_kept_even_if_minecraft_has_only_air_for_it(read):
    structure = built([[[1, 0, 1]]], [AIR, ForeignBlock("minecraft:air", ours="mod:mist")])
    assert blocks(read(write_sponge(structure))) == blocks(structure)


def test_other_tools_see_only_minecrafts_names():
    root = tags(write_sponge(built([[[1, 2, 0, 3]]], OURS)))["Schematic"]
    assert root["Blocks"]["Palette"] == {"minecraft:air": 0, "minecraft:red_wool": 1}
    assert root["Blocks"]["Data"].tolist() == [1, 1, 0, 1]
    assert root["Metadata"].snbt().isascii()


@pytest.mark.parametrize(
    ("path", "tag"),
    [
        ("Blocks.Data", files.byte_array([1, 0, 1, 1])),
        ("Blocks.Palette", nbtlib.Compound({"minecraft:air": nbtlib.Int(0), "minecraft:stone": nbtlib.Int(1)})),
        ("Metadata.ecsworld", nbtlib.Int(1)),
        ("Metadata.ecsworld.Counts", nbtlib.IntArray([5, -1])),
        ("Metadata.ecsworld.Blocks", nbtlib.List[nbtlib.Int]([1, 2, 3, 4])),
        ("Metadata.ecsworld.Choices", files.byte_array([0])),
    ],
)
def test_our_blocks_are_ignored_once_the_file_disagrees_with_them(read, path, tag):
    file = tags(write_sponge(built([[[1, 2, 0, 3]]], OURS)))
    assert blocks(read(files.nbt(file)))[1] == [OURS[1], OURS[2], AIR, OURS[3]]
    file["Schematic"][nbtlib.Path(path)] = tag
    structure = read(files.nbt(file))
    assert np.count_nonzero(structure.cells) == 3 and [block.ours for block in structure.palette] == ["", ""]


def test_a_vox_file_has_z_up_and_stands_on_the_ground():
    cells = np.zeros((2, 4, 3))
    cells[0, 0, 0], cells[1, 3, 2] = 1, 2
    graph = [
        files.transform(0, 1),
        files.group(1, 2),
        files.transform(2, 3, {"_t": "0 0 2"}, layer=0),
        files.shape(3, 0),
    ]
    rgba = bytes([1, 2, 3, 255, 4, 5, 6, 255, *[0, 0, 0, 255] * 253, 0, 0, 0, 0])
    model = files.model((2, 3, 4), (0, 2, 0, 1), (1, 0, 3, 2))
    expected = files.vox(model, *graph, files.layer(0), files.chunk("RGBA", rgba))
    assert write_vox(built(cells, colors([0x010203, 0x040506]))) == expected


@pytest.mark.parametrize("size", [(257, 2, 3), (2, 513, 3), (3, 2, 300), (256, 1, 256), (259, 1, 258)])
def test_a_large_build_is_several_vox_models(read, size):
    structure = built(files.lopsided(256, size), colors(range(1, 256)))
    data = write_vox(structure)
    sizes = [struct.unpack_from("<3i", piece, 8) for piece in data.split(b"SIZE")[1:]]
    assert np.max(sizes) == 256 and len(sizes) == np.prod(-(-np.array(size) // 256))
    assert np.array_equal(read(data).cells, structure.cells)


def test_more_than_255_colours_become_the_nearest_and_keep_every_cell(read):
    wanted = np.random.default_rng(1).integers(0, 256, (2000, 3))
    structure = built(np.arange(1, 2001).reshape(10, 10, 20), colors(wanted @ (1 << 16, 1 << 8, 1)))
    size, found = blocks(read(write_vox(structure)))
    errors = np.linalg.norm([list(bytes.fromhex(block.name[1:])) for block in found] - wanted, axis=1)
    # 255 cubes that fill the space of colours have a diagonal of 70.
    assert size == (10, 10, 20) and len(set(found)) > 240 and errors.mean() < 20 and errors.max() < 45
