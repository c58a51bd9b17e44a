"""A damaged, foreign or outsized structure file gets a clear error, before the memory for it is taken."""

import gzip
import os
import struct
import tracemalloc
import zlib

import numpy as np
import pytest
import structure_files as files
from nbtlib import Compound, Int, List, LongArray, String
from structure_files import chunk, group, lopsided, model, named, nbt, scene, shape, transform, vox, zipped
from support import linux_only

from ecsworld.errors import EcsworldError
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.structures.formats import inflating, limits, palettes, reading
from ecsworld.voxel.structures.formats import nbt as walking
from ecsworld.voxel.structures.formats.reading import read_structure

SAMPLES = files.samples()
ONE = np.ones((1, 1, 1), int)
DOT = model((1, 1, 1), (0, 0, 0, 1))
LARGEST = (512, 256, 512)
HUGE = struct.pack(">I", 2**31 - 1)
LITTLE_MEMORY = 8 << 20


@pytest.fixture
def refusal(tmp_path):
    def refusal(data):
        path = tmp_path / "build.schem"
        path.write_bytes(data if isinstance(data, bytes) else zipped(nbt(data)))
        tracemalloc.start()
        try:
            with pytest.raises(EcsworldError) as caught:
                read_structure(path)
            assert tracemalloc.get_traced_memory()[1] < LITTLE_MEMORY + 2 * path.stat().st_size
        finally:
            tracemalloc.stop()
        assert str(caught.value).startswith(f"{path}: ")
        return str(caught.value)

    return refusal


def root_with(*tags):
    return named(10, "") + b"".join(tags) + b"\0"


def sponge(**changes):
    return files.sponge(ONE) | changes


def litematic(**changes):
    return files.litematic(Compound(files.region(ONE), **changes))


def structure_block(*blocks, **changes):
    return files.structure_block(ONE) | ({"blocks": List[Compound](blocks)} if blocks else {}) | changes


def doubling(levels):
    return b"".join([*(group(level, level + 1, level + 1) for level in range(levels)), shape(levels, 0)])


def far_regions(distance):
    return files.litematic(files.region(ONE), files.region(ONE, position=distance))


FOREIGN = {
    "It is empty": b"",
    "not a structure file": b"Dear reader,\n",
    "is not a structure file, or": zipped(bytes(2 << 20)),
    "a zip archive": b"PK\x03\x04" + bytes(40),
    "an archive": zipped(SAMPLES["a.schem"]),
    "Bedrock": nbt({"format_version": Int(1), "size": List[Int]([1, 1, 1])}, byteorder="little"),
    "little-endian": zipped(nbt(sponge(), byteorder="little")),
    "Git LFS": b"version https://git-lfs.github.com/spec/v1\n",
    "a web page": b"\n\n<!DOCTYPE html>",
    "Luanti WorldEdit": b"5:return {}",
    "glTF": b"glTF\2\0\0\0",
    "SNBT": b"{size: [1, 1, 1]}",
    "part of a Minecraft world": {"Data": Compound(LevelName=String("Home"))},
    "NBT, but not a structure": {"servers": List[Compound]()},
    "Sponge schematic of version 4": sponge(Version=Int(4)),
    "Luanti schematic of version 5": files.mts(ONE, ["air", "a:b"], version=5),
    "has no palette": {name: tag for name, tag in sponge().items() if name != "Palette"},
}
EMPTY = [
    vox(),
    vox(model((3, 3, 3))),
    vox(DOT, transform(0, 1, _hidden=1), shape(1, 0)),
    files.sponge(0 * ONE),
    {"Schematic": Compound(files.sides((1, 1, 1)), Version=Int(3))},
    files.schematic(ONE[:0], ONE[:0]),
    files.litematic(),
    files.structure_block(0 * ONE),
    structure_block(blocks=List[Compound]()),
    files.mts(ONE, ["a:b", "air"]),
]
TOO_LARGE = [
    vox(DOT, scene({}, {"_t": "1000000 0 0"})),
    vox(DOT, scene({}, {"_t": "512 511 255"})),
    vox(model((2**31 - 1,) * 3, (0, 0, 0, 1))),
    sponge(**files.sides((65_535,) * 3)),
    files.schematic(ONE, ONE) | files.sides((512, 257, 512)),
    litematic(Size=files.xyz([-(2**31)] * 3)),
    far_regions((0, 10**6, 0)),
    far_regions((500, 500, 500)),
    structure_block(size=List[Int]([1000] * 3)),
    structure_block(files.block((-(2**31), 0, 0), 1), files.block((2**31 - 1, 0, 0), 1)),
    files.mts_header((1000,) * 3, ["a:b"]),
]
DAMAGED = [
    ("cut short", root_with(named(7, "a", HUGE))),
    ("cut short", root_with(named(12, "a", b"\xff" * 4))),
    ("cut short", root_with(named(9, "a", b"\x0a" + HUGE))),
    ("cut short", root_with(named(9, "a", b"\x00" + HUGE))),
    ("cut short", root_with(named(9, "a", b"\x03" + HUGE))),
    ("cut short", vox(chunk("SIZE", files.ints(1, 1, 1)), chunk("XYZI", files.ints(2**31 - 1)))),
    ("unknown type 13", root_with(named(13, "a"))),
    ("cannot be inflated", SAMPLES["a.schem"][:-8] + bytes(8)),
    ("nested too deeply", root_with(named(10, "a") * 5000)),
    ("nested too deeply", root_with(named(9, "a", b"\x09\0\0\0\1" * 5000))),
    ("nested too deeply", vox(DOT, *(transform(n, n + 1) for n in range(2000)), shape(2000, 0))),
    ("inside itself", vox(DOT, transform(0, 1), group(1, 2), transform(2, 1))),
    ("too many nodes", vox(DOT, doubling(100))),
    ("too many voxels", vox(model((1, 1, 1), *[(0, 0, 0, 1)] * 70_000), doubling(11))),
    ("lacks node 7", vox(DOT, transform(0, 7))),
    ("model -1", vox(DOT, shape(0, -1))),
    ("not a rotation", vox(DOT, scene({"_r": 0}))),
    ("_t = '1 nan 3'", vox(DOT, scene({"_t": "1 nan 3"}))),
    ("has no size", vox(chunk("XYZI", files.ints(0)))),
    ("fewer blocks", sponge(**files.sides(LARGEST))),
    ("fewer blocks", sponge(BlockData=files.byte_array([0x81]))),
    ("more blocks", sponge(BlockData=files.byte_array([1, 1]))),
    ("longer than 5 bytes", sponge(BlockData=files.byte_array([0x81] * 9 + [0]))),
    ("number 4, which is not in its palette", sponge(BlockData=files.byte_array([4]))),
    ("number 1, which is not in its palette", sponge(Palette=Compound(air=Int(0), stone=Int(2)))),
    ("number 1, which is not in its palette", sponge(Palette=Compound(stone=Int(-1)))),
    ("number 1, which is not in its palette", sponge(Palette=Compound())),
    ("has no name", sponge(Palette=Compound({"[a=b]": Int(1)}))),
    ("too many characters", sponge(Palette=Compound({"a" * 1001: Int(1)}))),
    ("too many properties", sponge(Palette=Compound({f"a[{','.join(map(str, range(33)))}]": Int(1)}))),
    ("'Width' is not a whole number", sponge(Width=String("1"))),
    ("its size is -1 x 1 x 1", sponge(Width=Int(-1))),
    ("'Blocks' has 1 entries", files.schematic(ONE, ONE) | files.sides(LARGEST)),
    ("fewer blocks", litematic(Size=files.xyz(LARGEST))),
    ("fewer blocks", litematic(BlockStates=LongArray([]))),
    ("number 1, which", litematic(BlockStatePalette=files.state_tags(["air"]))),
    ("not a block's name", litematic(BlockStatePalette=List[Int]([1, 2]))),
    ("too many cells in all its regions", files.litematic(*[Compound(files.region(ONE), Size=files.xyz(LARGEST))] * 3)),
    ("number -1, which", structure_block(files.block((0, 0, 0), -1))),
    ("'pos' is not three whole numbers", structure_block(files.block((0, 0), 1))),
    ("'state' is missing", structure_block(Compound())),
    ("fewer nodes", files.mts_header(LARGEST, ["a:b"]) + zlib.compress(bytes(4))),
    ("inflates to too much", files.mts_header((1, 1, 1), ["a:b"]) + zlib.compress(bytes(1 << 20))),
    ("number 1, which", files.mts(ONE, ["a:b"])),
]


@pytest.mark.parametrize("message", FOREIGN)
def test_a_foreign_file_is_named(refusal, message):
    assert message in refusal(FOREIGN[message])


@pytest.mark.parametrize("number", range(len(EMPTY)))
def test_a_file_with_no_blocks(refusal, number):
    assert "It has no blocks" in refusal(EMPTY[number])


@pytest.mark.parametrize("number", range(len(TOO_LARGE)))
def test_a_file_that_spans_too_much(refusal, number):
    assert "too large: 67,108,864 is the most, and 65,535 a side" in refusal(TOO_LARGE[number])


@pytest.mark.parametrize(("message", "data"), DAMAGED, ids=[message for message, _ in DAMAGED])
def test_a_damaged_file(refusal, message, data):
    assert message in refusal(data)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_that_is_cut_anywhere(tmp_path, name):
    whole = SAMPLES[name]
    cut = [whole[:end] for end in range(4, len(whole), 3)]
    if whole.startswith(b"\x1f\x8b"):
        cut += [gzip.decompress(whole)[:-lost] for lost in range(1, len(gzip.decompress(whole)), 7)]
    for data in cut:
        (tmp_path / name).write_bytes(data)
        with pytest.raises(EcsworldError, match="cut short"):
            read_structure(tmp_path / name)


def test_a_file_that_inflates_too_much_is_only_measured(refusal, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 20 << 20)
    monkeypatch.setattr(inflating, "_KEPT", 1 << 20)
    assert "20,971,520 bytes is the most" in refusal(zipped(root_with(named(7, "a", HUGE + bytes(21 << 20)))))


def test_a_file_that_was_measured_is_then_read(tmp_path, monkeypatch):
    (path := tmp_path / "a.schem").write_bytes(SAMPLES["a.schem"])
    monkeypatch.setattr(inflating, "_KEPT", 100)
    monkeypatch.setattr(inflating, "_READ", 10)
    assert np.array_equal(read_structure(path).cells, lopsided())


def test_a_file_that_is_too_large_is_not_read(refusal, monkeypatch):
    monkeypatch.setattr(reading, "MAX_BYTES", 1 << 20)
    assert "too large: 1 MiB is the most" in refusal(vox(DOT, chunk("NOTE", bytes(1 << 20))))


def test_tags_are_counted_and_only_those_in_use_become_objects(refusal, monkeypatch):
    def compounds(name, count):
        return named(9, name, b"\x0a" + struct.pack(">I", count) + bytes(count))

    assert "too many NBT tags: 4,000,000" in refusal(root_with(compounds("Entities", 5_000_000)))
    monkeypatch.setattr(walking, "MAX_KEPT_TAGS", 1000)
    start = nbt({"size": List[Int]([1, 1, 1]), "blocks": List[Compound]()})[:-1]
    assert "outside its entities: 1,000" in refusal(start + compounds("palette", 1000) + b"\0")
    numbers = named(9, "palette", b"\1" + struct.pack(">I", 1000) + bytes(1000))
    assert "outside its entities: 1,000" in refusal(start + numbers + b"\0")
    assert "no blocks" in refusal(start + compounds("entities", 1000) + compounds("palette", 0) + b"\0")
    monkeypatch.setattr(walking, "MAX_TAGS", 1000)
    assert "too many NBT tags: 1,000" in refusal(root_with(compounds("a", 600), compounds("b", 600)))
    monkeypatch.setattr(walking, "MAX_KEPT_BYTES", 1000)
    assert "bytes of names and palettes: 1,000" in refusal(root_with(named(1, "a" * 1001, b"\0")))


def test_more_blocks_than_a_palette_can_number(refusal, monkeypatch):
    assert limits.MAX_BLOCKS < UNEDITED
    monkeypatch.setattr(palettes, "MAX_BLOCKS", 100)
    param2 = np.arange(101).reshape(1, 1, 101)
    assert "too many different blocks: 100" in refusal(files.mts(0 * param2, ["a:b"], param2))


@linux_only
def test_what_is_not_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe.vox")
    (tmp_path / "loop.vox").symlink_to("loop.vox")
    causes = {"": "a folder", "pipe.vox": "not a regular file", "loop.vox": "cannot be read", "a\0": "cannot be read"}
    for name, cause in (causes | {"gone\x1b.vox": r"gone\\x1b.vox: There is no such file"}).items():
        with pytest.raises(EcsworldError, match=cause):
            read_structure(tmp_path / name)
