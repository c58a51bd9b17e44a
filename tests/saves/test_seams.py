"""Saves, where they meet reloads, faults, block ticks and a disk that comes and goes."""

import sqlite3
from dataclasses import dataclass, field
from unittest.mock import Mock

import pytest
from plugin_steps import module, poll_files, write
from saved_worlds import on_screen, only, opened, registering, sql

from ecsworld import Blocks, BlockTicks, EcsworldError, Started, Terrains, Voxels
from ecsworld.components import Body, Hotbar, Player, Transform
from ecsworld.console.block_commands import fill
from ecsworld.plugins.fault_handler import PluginFaultHandler
from ecsworld.saves.catalogue import list_worlds, scene_of
from ecsworld.saves.saver import Saver
from ecsworld.saves.storage.world_file import WorldFile

CARED_FOR = ("plugin_care", "block_ticks")
PURSE = """
@dataclass
class Purse:
    coins: int = 0

@dataclass
class Pet:
    age: int = 0

def setup(app):
    app.add_resource(Purse(), saved=True)
    app.add_component(Pet)
    app.remove_plugin("ecsworld.block_ticks")
"""


@dataclass
class Bag:
    items: list = field(default_factory=list)


def test_a_plugin_that_removes_another_gets_its_data_back_when_it_is_mended(path, tmp_path, caplog):
    options = {"plugins": [tmp_path / "mine.py"], "also": CARED_FOR, "lockstep": False}
    write(tmp_path, {"mine.py": PURSE})
    with opened(path, **options) as app:
        mine = module(app.world, "mine")
        app.resource(mine.Purse).coins = 500
        app.world.spawn(mine.Pet(4))
    write(tmp_path, {"mine.py": "def setup(:"})
    with opened(path, **options) as app:
        write(tmp_path, {"mine.py": PURSE})
        poll_files(app)
        mine = module(app.world, "mine")
        assert (app.resource(mine.Purse).coins, only(app, mine.Pet)[1].age) == (500, 4)


def test_what_is_registered_after_the_start_is_restored_at_once(path):
    @dataclass
    class Visits:
        count: int = 0

    seen = []

    def setup(app):
        def start(world, event):
            app.add_resource(visits := Visits(), saved=True)
            app.add_component(Bag)
            if event.first_time:
                world.spawn(Bag(["key"]))
            visits.count += 1
            seen.append((visits.count, [bag for _, (bag,) in world.query(Bag)]))

        app.on(Started, start)

    for _ in range(2):
        with opened(path, setup):
            pass
    assert seen == [(1, [Bag(["key"])]), (2, [Bag(["key"])])]


def test_a_field_that_can_no_longer_be_saved_keeps_its_last_good_value(path, caplog):
    with opened(path, lambda app: app.add_resource(Bag(["sword"]), saved=True)) as app:
        app.resource(Saver).save()
        app.resource(Bag).items.append(print)
    with opened(path, lambda app: app.add_resource(Bag(), saved=True)) as app:
        assert app.resource(Bag).items == ["sword"]


def test_a_chunk_that_cannot_be_read_for_a_while_is_not_written_over(path, caplog):
    with opened(path) as app:
        app.resource(Voxels).set((500, 70, 0), "glass")
    with opened(path) as app:
        voxels = app.resource(Voxels)
        with pytest.MonkeyPatch.context() as patch:
            fault = sqlite3.OperationalError()
            fault.sqlite_errorcode = sqlite3.SQLITE_IOERR
            patch.setattr(app.resource(WorldFile)._copy, "database", Mock(execute=Mock(side_effect=fault)))
            voxels.set((501, 70, 0), "stone")
            assert voxels.get((500, 70, 0)) == "air"
        assert "cannot be read" in on_screen(app)
        app.resource(Saver).save()
        assert voxels.get((500, 70, 0)) == "glass" and not on_screen(app)
    with opened(path) as app:
        assert [app.resource(Voxels).get((x, 70, 0)) for x in (500, 501)] == ["glass", "stone"]
    assert sql(path, "SELECT * FROM damaged") == []


def test_ticks_that_come_due_as_their_plugin_fails_wait_for_it(path, caplog):
    cells, grown = [(x, 64, 0) for x in range(3)], []

    def crops(grow):
        return lambda app: app.resource(Blocks).add("crop", "lime", on_tick=grow)

    with opened(path, crops(lambda world, cell: 1 / 0), also=CARED_FOR) as app:
        app.resource(PluginFaultHandler).always_tolerate = True
        for cell in cells:
            app.resource(Voxels).set(cell, "crop")
            app.resource(BlockTicks).schedule(cell)
        for _ in range(30):
            app.tick()
        assert "mod" not in app.plugins
    with opened(path, crops(lambda world, cell: grown.append(cell)), also=CARED_FOR) as app:
        for _ in range(30):
            app.tick()
    assert sorted(grown) == cells


def test_a_fill_is_refused_where_undoing_it_would_dig_out_land_that_cannot_be_made(path, caplog):
    with opened(path, lambda app: app.resource(Terrains).add("plain", lambda chunk: None), terrain="plain") as app:
        app.remove_plugin("mod")
        with pytest.raises(EcsworldError, match="cannot be made"):
            fill(app.world, (500, 0, 0), (501, 5, 1), "glass")


def test_a_player_that_a_plugin_has_spawned_again_is_the_one_that_is_saved(path):
    with opened(path) as app:
        app.world.despawn(only(app, Player)[0])
        app.world.spawn(Player(), Body(), Transform((7, 80, 9)), Hotbar(["glass"]))
    with opened(path) as app:
        ((_, (_, transform, hotbar)),) = app.world.query(Player, Transform, Hotbar)
        assert (tuple(transform.position), hotbar.slots) == ((7, 80, 9), ["glass"])


def test_a_player_whose_part_comes_back_in_play_is_restored_and_saved(path):
    def meddle(app):
        app.add_plugin(lambda app: app.remove_plugin("ecsworld.player"), "meddler")

    with opened(path, registering(Bag)) as app:
        app.world.add(only(app, Player)[0], Transform((7, 80, 9)), Hotbar(["glass"]), Bag(["key"]))
    with opened(path, registering(Bag), meddle) as app:
        assert app.world.query(Player) == []
        app.remove_plugin("meddler")
        app.start()
        ((_, (_, transform, hotbar, bag)),) = app.world.query(Player, Transform, Hotbar, Bag)
        assert (tuple(transform.position), hotbar.slots, bag.items) == ((7, 80, 9), ["glass"], ["key"])
        transform.position, bag.items = (1, 90, 2), ["map"]
    with opened(path, registering(Bag)) as app:
        ((_, (_, transform, bag)),) = app.world.query(Player, Transform, Bag)
        assert (tuple(transform.position), bag.items) == ((1, 90, 2), ["map"])


def test_the_screen_says_so_when_saving_has_been_away(path, caplog):
    with opened(path) as app:
        app.add_plugin(lambda app: app.remove_plugin("ecsworld.saving"), "meddler")
        app.remove_plugin("meddler")
        app.tick()
        assert "no longer being saved" in on_screen(app)


def test_a_rescued_world_still_opens_with_its_scene(path, tmp_path):
    (scene := tmp_path / "farm.toml").write_text("")
    with opened(path, scene=scene) as app:
        app.resource(Voxels).set((1, 70, 1), "stone")
        app.resource(Saver)._rescue()
    assert [scene_of(world.path) for world in list_worlds()] == [scene.resolve()]
