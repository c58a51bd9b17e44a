"""Blocks, the player and the clock come back, and saving costs what changed."""

import shutil
import threading
import time
import tracemalloc
from dataclasses import dataclass

import pytest
from saved_worlds import files, on_screen, only, opened, registering, sql
from support import PATIENCE

from ecsworld import Blocks, Daytime, Stage, Voxels
from ecsworld.blocks.terrains import Terrains
from ecsworld.components import Hotbar, Player, Transform
from ecsworld.core.events import Closing
from ecsworld.core.start_options import StartOptions
from ecsworld.saves import saver as saving
from ecsworld.saves.saver import Saver
from ecsworld.saves.storage.world_file import WorldFile
from ecsworld.serialization.encoding import Encoder
from ecsworld.testing import Game
from ecsworld.voxel.storage.store import VoxelStore

CELLS = {
    (-1, 64, -17): "stone",
    (-16, 0, 15): "air",
    (3, 255, 3): "glass",
    (2, 64, -3): "oak_stairs[facing=east,half=top]",
    (9_000_000, 70, -9_000_000): "lamp",
}


@dataclass
class Count:
    value: int = 0


def test_a_game_reopens_as_it_was_left(path):
    with Game(world=path, terrain="flat", seed="a meadow", radius=1, size=(48, 27), draw=False) as game:
        for cell, block in CELLS.items():
            game.voxels.set(cell, block)
        game.voxels.fill((-40, 96, -40), (-9, 127, -9), "bricks")
        game.teleport((2.5, 66, 1.5), look_at=(2, 64, -3))
        game.world.get(game.player, Player).flying = True
        game.world.add(game.player, Hotbar(["sand", "glass"], selected=1))
        game.world.resource(Daytime).hours = 17.5
        seed, before = game.world.resource(StartOptions).seed, game.screenshot()
    assert list(files(path.parent)) == [path.name]
    with Game(world=str(path), radius=1, size=(48, 27), draw=False) as game:
        assert {cell: game.voxels.state(cell) for cell in CELLS} == CELLS
        assert [game.voxels.get((-20, y, -20)) for y in (63, 95, 96, 127)] == ["grass", "air", "bricks", "bricks"]
        assert tuple(game.position) == (2.5, 66, 1.5) and game.world.get(game.player, Player).flying
        assert game.world.get(game.player, Hotbar) == Hotbar(["sand", "glass"], selected=1)
        assert (game.world.resource(Daytime).hours, game.world.resource(StartOptions).seed) == (17.5, seed)
        assert (game.screenshot() == before).all()
        game.voxels.set((0, 80, 0), "stone")
        game.save()
        with opened(shutil.copy(path, path.with_name("copy.world"))) as app:
            assert app.resource(Voxels).get((0, 80, 0)) == "stone"


def test_an_uncaught_error_still_saves_and_a_nan_is_left_out(path):
    with pytest.raises(ValueError, match=r"(?i)nan"), opened(path, registering(Count)) as app:
        thing = app.world.spawn(Count(), Transform((1, 2, 3)))
        app.resource(Saver).save()
        app.resource(Voxels).set((1, 70, 1), "stone")
        for entity in (thing, only(app, Player)[0]):
            app.world.get(entity, Transform).position.x = float("nan")
        app.run_stages(Stage.TRANSFORM, Stage.TRANSFORM)
    with opened(path, registering(Count)) as app:
        assert app.resource(Voxels).get((1, 70, 1)) == "stone"
        places = [tuple(app.world.get(only(app, kind)[0], Transform).position) for kind in (Count, Player)]
        assert places == [(1, 2, 3), (0.5, 64, 0.5)]


def test_what_a_plugin_does_on_closing_is_saved(path):
    def setup(app):
        app.add_resource(count := Count(), saved=True)
        app.on(Closing, lambda _: setattr(count, "value", count.value + 1))

    for times in range(3):
        with opened(path, setup) as app:
            assert app.resource(Count).value == times


def test_autosave_writes_on_another_thread_while_the_game_goes_on(path, monkeypatch):
    write, proceed, threads = WorldFile.write, threading.Event(), []

    def slow(file, snapshot):
        threads.append(threading.current_thread())
        assert proceed.wait(60)
        write(file, snapshot)

    monkeypatch.setattr(WorldFile, "write", slow)
    with opened(path, lockstep=False) as app:
        app.resource(Voxels).set((1, 70, 1), "stone")
        app.tick()
        app.resource(Voxels).set((1, 70, 1), "glass")
        app.tick()
        assert not path.exists()
        proceed.set()
    assert threads and threading.main_thread() not in threads
    with opened(path) as app:
        assert app.resource(Voxels).get((1, 70, 1)) == "glass"


def test_a_save_comes_every_few_seconds_and_holds_only_what_changed(path, monkeypatch):
    written, encoded, write, fields = [], [], WorldFile.write, Encoder.fields
    monkeypatch.setattr(WorldFile, "write", lambda file, it: (written.append(it), write(file, it)))
    monkeypatch.setattr(Encoder, "fields", lambda self, it: (encoded.append(it), fields(self, it))[1])
    with opened(path, registering(Count)) as app:
        things = [app.world.spawn(Count(), Transform()) for _ in range(200)]
        app.resource(Voxels).fill((0, 70, 0), (63, 70, 63), "stone")
        app.run_stages(Stage.TRANSFORM, Stage.STREAMING)
        encoded.clear()
        app.world.get(things[7], Count).value = 1
        app.world.get(things[8], Transform).position.x += 1
        app.resource(Voxels).set((17, 70, 1), "glass")
        app.run_stages(Stage.TRANSFORM, Stage.STREAMING, saving.INTERVAL - 0.1)
        assert len(written) == 1
        app.run_stages(Stage.TRANSFORM, Stage.STREAMING, 0.2)
        changes = written[1].chunks, written[1].components, written[1].arrays
        assert list(map(list, changes)) == [[(1, 0)], [("8", "mod:Count")], ["Transform"]]
        assert [each for each in encoded if isinstance(each, Count)] == [Count(1)]
    assert len(written) == 2


def test_memory_stays_flat_while_edited_chunks_are_left_behind(path, monkeypatch):
    monkeypatch.setattr(saving, "MAX_UNSAVED_CHUNKS", 90)

    def travel(app, rows):
        for z in rows:
            for x in range(100):
                app.resource(Voxels).set((16 * x, 70, 16 * z), "stone")
            app.run_stages(Stage.STREAMING, Stage.STREAMING)
        return tracemalloc.get_traced_memory()[0]

    with opened(path) as app:
        tracemalloc.start()
        try:
            growth = -travel(app, range(3)) + travel(app, range(3, 8))
        finally:
            tracemalloc.stop()
        assert growth < 500 * 200, "an edited chunk in memory takes over 8,000 bytes"
        assert app.resource(Voxels).get((16, 70, 16)) == "stone"
    assert path.stat().st_size < 800 * 400


def test_chunks_are_read_only_when_needed_and_ahead_of_streaming(path, monkeypatch):
    with opened(path) as app:
        for x in (1, 5000):
            app.resource(Voxels).set((x, 70, 1), "stone")
    read, read_chunk = [], WorldFile.read_chunk
    monkeypatch.setattr(WorldFile, "read_chunk", lambda file, key: (read.append(key), read_chunk(file, key))[1])
    with opened(path, lockstep=False) as app:
        edits = app.resource(VoxelStore).edits
        assert edits.ready((7, 7)) and read == []
        patience = time.monotonic() + PATIENCE
        while not edits.ready((0, 0)) and time.monotonic() < patience:
            time.sleep(0.001)
        assert edits.ready((0, 0)) and read == [(0, 0)]
        assert app.resource(Voxels).get((1, 70, 1)) == "stone" and read == [(0, 0)]


def test_a_missing_plugins_blocks_are_kept_by_name(path):
    def adding(*names):
        return lambda app: [app.resource(Blocks).add(name, "stone", orientation="facing") for name in names]

    with opened(path, adding("jade", "ruby")) as app:
        app.resource(Voxels).set((1, 70, 1), "ruby[facing=east]")
        only(app, Hotbar)[1].slots[:2] = "mod:jade", "ruby"
    with opened(path) as app:
        assert app.resource(Voxels).state((1, 70, 1)) == "mod:ruby[facing=east]"
        app.resource(Voxels).set((2, 70, 1), only(app, Hotbar)[1].slots[0])
    with opened(path, adding("opal", "ruby", "jade")) as app:
        assert app.resource(Voxels).state((1, 70, 1)) == "mod:ruby[facing=east]"
        assert app.resource(Voxels).get((2, 70, 1)) == "mod:jade"


@pytest.mark.parametrize("in_scene", [False, True])
def test_a_seed_or_terrain_that_disagrees_is_reported_and_not_used(path, tmp_path, caplog, in_scene):
    with opened(path, seed=7):
        pass
    (scene := tmp_path / "scene.toml").write_text('[world]\nseed = 8\nterrain = "void"\ntime = "03:00"')
    with opened(path, seed="7", terrain="flat") as app:
        assert not caplog.records
    with opened(path, **({"scene": scene} if in_scene else {"seed": 8, "terrain": "void"})) as app:
        assert (app.resource(StartOptions).seed, app.resource(Voxels).get((0, 63, 0))) == (7, "grass")
        assert app.resource(Daytime).hours == Daytime().hours
        assert all(words in on_screen(app) for words in ("seed, 7: 8", "terrain, flat: void", "afresh"))
    assert sql(path, "SELECT value FROM meta WHERE key = 'seed'") == [("7",)]


def test_a_scenes_seed_that_a_flag_overruled_at_the_start_stays_off_the_screen(path, tmp_path, caplog):
    (scene := tmp_path / "scene.toml").write_text("[world]\nseed = 8")
    for seed in (7, None):
        with opened(path, scene=scene, seed=seed) as app:
            assert on_screen(app) == ""
    assert len(caplog.records) == 1 and "seed, 7: 8" in caplog.text


def layers(*blocks):
    def setup(app):
        for version, block in enumerate(blocks, 1):
            fill = lambda chunk, block=block: chunk.__setitem__((slice(None), 0), block)  # noqa: E731
            app.resource(Terrains).add("layer", fill, version=version, spawn=(0, 1, 0))

    return setup


def test_a_world_keeps_its_generators_version_and_is_refused_without_it(path):
    for setup in (layers("stone"), layers("stone", "glass")):
        with opened(path, setup, terrain="layer") as app:
            assert app.resource(Voxels).get((500, 0, 0)) == "stone"
    before = files(path.parent)
    with pytest.raises(saving.SaveError, match=r"'mod:layer', from the plugin 'mod'.*--plugin"), opened(path):
        pass
    assert files(path.parent) == before


def test_a_plugin_that_uses_voxels_in_its_setup_mixes_nothing_in(path):
    with opened(path) as app:
        app.resource(Voxels).set((1, 70, 1), "stone")
    with opened(path, lambda app: app.resource(Voxels).set((2, 70, 1), "glass")) as app:
        voxels = app.resource(Voxels)
        assert [voxels.get(cell) for cell in ((1, 70, 1), (2, 70, 1))] == ["stone", "glass"]
        assert {voxels.get((x, 63, 900)) for x in range(0, 900, 90)} == {"grass"}
