"""What has been released stays: a world of each format opens, and each generator makes what it always made."""

import hashlib
import shutil
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from saved_worlds import files, only, opened, sql

from ecsworld import App, Blocks, Daytime, EcsworldError, Entity, Vec3, Voxels
from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.terrains import Terrains
from ecsworld.components import Hotbar, Light, Material, Name, Parent, Player, Prop, Transform
from ecsworld.components.mesh import Mesh
from ecsworld.core.start_options import StartOptions
from ecsworld.saves.storage import schema
from ecsworld.standalone import add_parts

HERE = Path(__file__).parent
CELLS = {(-1, 200, -17): "oak_stairs[facing=east,half=top]", (5, 5, 5): "air", (1_000_000, 255, 3): "mod:jade"}
PINNED = {
    ("default", 1): "7d876dcd127236fb127c5d1a",
    ("default", 2): "2c610f4ad85002c16a8538ae",
    ("classic", 1): "e56d2d924b2d53649c6f723c",
    ("flat", 1): "1f2e128ef4cdd56eeea7bf47",
    ("void", 1): "7d8b5b09b3bf8a2859d4cbc1",
}
"""Never change one. Better terrain is a new version, with a new line here."""


@dataclass
class Pet:
    owner: Entity
    home: Vec3
    buried: dict[tuple[int, int], list[str]]


@dataclass
class Score:
    points: int = 0


def setup(app):
    app.add_component(Pet)
    app.add_resource(Score(), saved=True)


def digests():
    """Of the states' names, so that numeric ids are free to change."""
    with closing(App()) as app:
        add_parts(app, "voxels")
        terrains, blocks, found = app.resource(Terrains), app.resource(BlockIds), {}
        for name, version in [(each, number) for each in terrains for number in terrains[each]]:
            digest, held = hashlib.sha256(), set()
            for seed in (0, 42, -(2**63)):
                terrain = terrains.recipe(name, version).make(seed, blocks)
                keys = [(x * 37, z * 41) for x in range(-3, 4) for z in range(-3, 4)] + [(625_000, -625_000)]
                for key in keys:
                    cells = terrain.column(*key).dense()
                    used = sorted(np.flatnonzero(np.bincount(cells.ravel())), key=lambda n: str(blocks.states[n]))
                    held.update(blocks.states[n].type.name for n in used)
                    ranks = np.zeros(len(blocks.states), "<u2")
                    ranks[used] = range(len(used))
                    digest.update(" ".join(str(blocks.states[n]) for n in used).encode() + ranks[cells].tobytes())
            assert (name, version) != ("default", 2) or held >= {
                "kelp",
                "seagrass",
                "red_coral",
                "berry_bush",
                "marble",
            }
            found[name, version] = digest.hexdigest()[:24]
    return found


def test_every_released_generator_makes_what_it_always_made():
    assert digests() == PINNED


def test_a_new_world_has_version_2_of_the_default_terrain_and_an_old_one_keeps_version_1(tmp_path):
    shutil.copy(HERE / "format_2.world", tmp_path / "old.world")
    for _ in range(2):
        for name, version in (("old.world", 1), ("new.world", 2)):
            with opened(
                tmp_path / name, setup, lambda app: app.resource(Blocks).add("jade", "stone"), terrain="default"
            ) as app:
                voxels = app.resource(Voxels)
                assert app.resource(StartOptions).terrain_version == version
                assert ("slate" in voxels.read((16, 0, 16), (31, 20, 31)).palette) == (version == 2)
                voxels.set((0, 0, 0), "stone")


@pytest.mark.parametrize("version", range(1, schema.present_format() + 1))
def test_a_world_of_each_format_opens_and_is_saved_in_the_present_one(version, path):
    shutil.copy(HERE / f"format_{version}.world", path)
    for _ in range(2):
        with opened(path, setup, lambda app: app.resource(Blocks).add("jade", "stone")) as app:
            world, voxels, options = app.world, app.resource(Voxels), app.resource(StartOptions)
            assert (options.seed, options.terrain, options.terrain_version) == (42, "default", 1)
            assert {cell: voxels.state(cell) for cell in CELLS} == CELLS and voxels.get((-9, 100, -9)) == "bricks"
            (player, looking), (rex, pet) = only(app, Player), only(app, Pet)
            assert (tuple(world.get(player, Transform).position), looking.yaw) == ((2.5, 120, -3.5), 90)
            assert world.get(player, Hotbar) == Hotbar(["sand", "mod:jade"], selected=1) and looking.flying
            assert (app.resource(Daytime).hours, app.resource(Score).points) == (17.5, 12)
            assert pet == Pet(player, Vec3(1, 2, 3), {(1, 2): ["bone"]})
            for part in (Name("Rex"), Transform((1, 0, 0), scale=2), Prop(Mesh.box()), Material("red"), Light(range=4)):
                assert world.get(rex, type(part)) == part
            assert world.get(world.get(rex, Parent).entity, Name).value == "kennel"
            voxels.set((0, 0, 0), "stone")
        assert sql(path, "PRAGMA user_version") == [(schema.present_format(),)]


def test_a_migration_runs_once_and_only_with_a_save(path, monkeypatch):
    def double(database):
        database.execute("UPDATE components SET data = replace(data, '12', '24') WHERE name = 'mod:Score'")
        database.execute("CREATE TABLE later (value)")

    shutil.copy(HERE / "format_1.world", path)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, double])
    before = files(path.parent)
    with pytest.raises(EcsworldError, match="no terrain"), opened(path, terrain="misspelt"):
        pass
    for read_only in (True, False, False):
        with opened(path, setup, read_only=read_only) as app:
            assert app.resource(Score).points == 24 and app.resource(Voxels).get((-9, 100, -9)) == "bricks"
            app.resource(Voxels).set((0, 0, 0), "stone")
        assert (files(path.parent) == before) == read_only
    assert sql(path, "PRAGMA user_version") == [(schema.present_format(),)]
