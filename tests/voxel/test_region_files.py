"""Region.load and Region.save."""

import os

import numpy as np
import pytest
import structure_files as files

from ecsworld import EcsworldError, Region
from ecsworld.voxel.structures.converting import joins
from ecsworld.voxel.structures.converting.saving import save
from ecsworld.voxel.structures.formats.reading import read_structure


def blocks(region):
    return np.array(region.palette)[region.cells].tolist()


def legacy(folder, ids, data=0):
    ids = np.array(ids)
    (path := folder / "old.schematic").write_bytes(files.zipped(files.nbt(files.schematic(ids, ids * 0 + data))))
    return path


def test_load_gives_the_tight_box_with_air_in_its_empty_cells(tmp_path):
    region = Region((6, 5, 4))
    region[1, 1, 1], region[3, 2, 1], region[2, 1, 1] = "oak_stairs[facing=east]", "color_ffd9a0", "air"
    region.save(str(tmp_path / "new folder" / "it.SCHEM"))
    loaded = Region.load(str(tmp_path / "new folder" / "it.SCHEM"))
    assert blocks(loaded) == [[["oak_stairs[facing=east]"], ["air"]], [["air"], ["air"]], [["air"], ["color_ffd9a0"]]]
    assert (loaded.corner, loaded.substitutes) == ((0, 0, 0), {})


def test_a_vox_keeps_every_cell_and_colour(tmp_path):
    region = Region.from_array(files.lopsided(), ["air", "color_000000", "color_ffd9a0", "color_0000fe"])
    region.save(tmp_path / "it.vox")
    assert blocks(Region.load(tmp_path / "it.vox")) == blocks(region)


def test_substitutes_come_commonest_first_and_outlast_turning(tmp_path):
    tags = files.sponge(np.array([[[1, 2, 2, 2, 3, 3]]]), ["minecraft:air", "mod:rare", "mod:common", "mod:between"])
    (tmp_path / "it.schem").write_bytes(files.zipped(files.nbt(tags)))
    region = Region.load(tmp_path / "it.schem").rotated().flipped("x")
    assert list(region.substitutes) == ["mod:common", "mod:between", "mod:rare"]
    assert Region((1, 1, 1)).substitutes == {}


def test_a_legacy_files_fences_are_joined_across_the_slices_of_the_work(tmp_path, monkeypatch):
    monkeypatch.setattr(joins, "_CELLS_AT_ONCE", 1)
    fences = blocks(Region.load(legacy(tmp_path, [[[85]], [[85]], [[1]], [[0]], [[85]]])))
    expected = ["oak_fence[east=true]", "oak_fence[east=true,west=true]", "stone", "air", "oak_fence"]
    assert np.ravel(fences).tolist() == expected


def test_a_legacy_file_converts_to_minecrafts_own_names_with_whole_states(tmp_path):
    ids = [[[113], [0]], [[113], [0]], [[0], [0]], [[71], [71]], [[175], [175]], [[121], [0]]]
    data = [[[0], [0]], [[0], [0]], [[0], [0]], [[1], [9]], [[4], [8]], [[0], [0]]]
    save(read_structure(legacy(tmp_path, ids, np.array(data))), tmp_path / "new.schem")
    new = read_structure(tmp_path / "new.schem")

    def at(x, y, *keys):
        name, properties, _ = new.palette[new.cells[x, y, 0]]
        return name.removeprefix("minecraft:"), *(dict(properties)[key] for key in keys)

    assert at(0, 0, "east", "west") == ("nether_brick_fence", "true", "false")
    assert at(3, 0, "half", "facing", "hinge") == ("iron_door", "lower", "south", "right")
    assert at(3, 1, "half", "facing", "hinge") == ("iron_door", "upper", "south", "right")
    assert (at(4, 1, "half"), at(5, 0)) == (("rose_bush", "upper"), ("end_stone",))


@pytest.mark.parametrize(
    ("region", "name", "message"),
    [
        (Region((1, 1, 1), "stone"), "it.mts", "must end in .schem, .vox or .glb"),
        (Region((2, 2, 2), "air"), "it.schem", "only air"),
        (Region((1, 1, 1), "stone"), "it.schem/inside.vox", "Cannot write"),
        (Region((1, 1, 1), "stone"), "a\0b.vox", "Cannot write"),
    ],
)
def test_a_save_that_is_refused_changes_nothing(tmp_path, region, name, message):
    (tmp_path / "it.schem").write_bytes(b"old")
    with pytest.raises(EcsworldError, match=message):
        region.save(tmp_path / name)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"it.schem": b"old"}


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(handle):
        raise OSError(28, "No space left on device")

    (tmp_path / "it.vox").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(EcsworldError, match="No space left"):
        Region((1, 1, 1), "stone").save(tmp_path / "it.vox")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"it.vox": b"old"}


@pytest.mark.parametrize(("path", "message"), [("nothing.vox", "nothing.vox"), (None, "given by its path")])
def test_load_names_what_is_wrong(path, message):
    with pytest.raises(EcsworldError, match=message):
        Region.load(path)
