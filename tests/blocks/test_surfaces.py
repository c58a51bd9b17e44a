"""The far land of a plugin's terrain: Terrains.add(surface=...)."""

from contextlib import ExitStack, closing

import numpy as np
import pytest
from plugin_steps import poll_files
from support import middle

from ecsworld import EcsworldError, Stage, Terrains
from ecsworld.blocks.ids import BlockIds
from ecsworld.ecs.ownership import Ownership
from ecsworld.launch import Launch, build_app
from ecsworld.plugins.fault_handler import PluginFaultHandler
from ecsworld.plugins.loading import describe_fault
from ecsworld.sandbox import PARTS
from ecsworld.voxel.horizon.samplers import sampler_for
from ecsworld.voxel.horizon.tile import TileKey
from ecsworld.voxel.storage.store import VoxelStore

UNNEEDED = [part for part in PARTS if part not in ("core", "controls", "hierarchy", "voxels", "plugin_care")]
COLUMNS, SLOPES = TileKey(0, -1, 2), TileKey(4, 3, -2)


def floor(chunk):
    chunk[chunk.y < 40] = "stone"


def land(surface, generate=floor):
    def land(app):
        app.resource(Terrains).add("mine", generate, surface=surface)

    return land


def decorated(app):
    app.resource(Terrains).decorate(floor)


@pytest.fixture
def new_app():
    with ExitStack() as apps:

        def make(*plugins, terrain="mine", seed=0):
            launch = Launch(seed, 1, terrain=terrain, plugins=plugins, without=UNNEEDED)
            app = apps.enter_context(closing(build_app(launch, lockstep=True)))
            app.start()
            return app

        yield make


def sampler(app):
    return sampler_for(app.resource(VoxelStore).terrain)


def names(app, ids):
    return [app.resource(BlockIds).states[number].type.name for number in ids]


def test_a_surface_gets_the_tiles_columns_and_the_chunks_noise(new_app):
    chunks, calls = [], []

    def surface(x, z, noise):
        calls.append((x.copy(), z.copy(), noise(x, z, size=30, octaves=2, layer=1)))
        return 40, "stone"

    app = new_app(land(surface, chunks.append), seed=77)
    app.resource(VoxelStore).terrain.column(0, 0)
    assert sampler(app).main_thread
    sampler(app).sample(SLOPES)
    ((x, z, noise),) = calls
    assert x.dtype.kind == "i" and np.array_equal((x, z), SLOPES.coordinates())
    assert np.array_equal(noise, chunks[0].noise(x, z, size=30, octaves=2, layer=1))


@pytest.mark.parametrize(
    ("height", "column", "slope"), [(40, 40, 40), (40.0, 40, 40), (40.25, 41, 40.75), (900.5, 256, 256)]
)
def test_a_height_is_the_y_that_blocks_stay_below(new_app, height, column, slope):
    app = new_app(land(lambda x, z, noise: (height, "color_ff8000")))
    for key, expected in ((COLUMNS, column), (SLOPES, slope)):
        far = sampler(app).sample(key)
        assert (far.heights == expected).all() and not far.liquids.any()
        assert (far.blocks == app.resource(BlockIds).id("color_ff8000")).all()


@pytest.mark.parametrize("kind", [str, object])
def test_water_and_ice_get_a_bed_and_air_or_no_height_leaves_a_hole(new_app, kind):
    tops = np.array(["grass", "water", "ice", "air", "stone", "water", "lava", "water"], kind)
    heights = np.array([70, 64, 64, 70, -3, 0, 50, 1])
    app = new_app(land(lambda x, z, noise: (heights[(x + 1) % 8], tops[(x + 1) % 8])))
    heights_, blocks, liquid_heights, liquids = (array[5, :8] for array in sampler(app).sample(COLUMNS)[:4])
    assert names(app, blocks) == ["grass", "sand", "sand", "air", "air", "air", "lava", "sand"]
    assert names(app, liquids) == ["air", "water", "ice", "air", "air", "air", "air", "water"]
    assert liquid_heights.tolist() == [0, 64, 64, 0, 0, 0, 0, 1]
    assert heights_[[0, 3, 4, 5, 6]].tolist() == [70, 0, 0, 0, 50]
    assert all(0 < heights_[wet] < liquid_heights[wet] for wet in (1, 2, 7))


def test_a_water_level_floods_lower_ground_and_keeps_its_bed(new_app):
    tops, heights = np.array(["clay", "clay", "clay", "air", "ice"]), np.array([30, 63, 63.5, 90, 64])
    app = new_app(land(lambda x, z, noise: (heights[(x + 65) % 5], tops[(x + 65) % 5], 64)))
    heights_, blocks, liquid_heights, liquids = (array[5, :5] for array in sampler(app).sample(COLUMNS)[:4])
    assert (heights_.tolist(), liquid_heights.tolist()) == ([30, 63, 64, 56, 56], [64, 64, 0, 64, 64])
    assert names(app, blocks) == ["clay", "clay", "clay", "sand", "sand"]
    assert names(app, liquids) == ["water", "water", "air", "water", "ice"]


def test_only_a_terrain_with_a_surface_has_far_land_and_decorators_change_nothing(new_app):
    assert sampler(new_app(land(None))) is None
    assert sampler(new_app(decorated, terrain="void")) is None
    assert (sampler(new_app(land(lambda x, z, noise: (9, "sand")), decorated)).sample(SLOPES).heights == 9).all()
    built_in = sampler(new_app(decorated, terrain="flat"))
    assert not built_in.main_thread and (built_in.sample(SLOPES).heights == 64).all()


@pytest.mark.parametrize(
    ("surface", "words"),
    [
        (lambda x, z, noise: None, "must return heights and blocks.*not None"),
        (lambda x, z, noise: x, "must return heights and blocks.*not an array of int64"),
        (lambda x, z, noise: ("sand", x), "heights first"),
        (lambda x, z, noise: (x.ravel(), "sand"), r"heights .* shaped like x, \(67, 67\).*\(4489,\)"),
        (lambda x, z, noise: (x, ["sand", "snow"]), "blocks .* shaped like x"),
        (lambda x, z, noise: ([[1], [2, 3]], "sand"), "heights .* shaped like x"),
        (lambda x, z, noise: (np.where(x % 3, 9, np.nan), "sand"), "NaN"),
        (lambda x, z, noise: (x, x % 2), "blocks by name"),
        (lambda x, z, noise: (x, "sand", "water"), "water level third"),
        (lambda x, z, noise: (x, None), "blocks by name"),
        (lambda x, z, noise: (x, np.where(x % 3, "sand", "snoww")), "'snoww'.*snow"),
    ],
)
def test_a_wrong_result_is_explained_and_names_the_plugin(new_app, surface, words):
    app = new_app(land(surface))
    app.resource(Ownership).on_fault = lambda owner, error: False
    with pytest.raises(EcsworldError, match=f"The surface of 'mine'.*{words}") as raised:
        sampler(app).sample(COLUMNS)
    assert "'land'" in describe_fault(raised.value)


@pytest.mark.parametrize("surface", [lambda x, z: (1, "sand"), "sand"])
def test_a_surface_with_the_wrong_arguments_is_refused_when_it_is_added(new_app, surface):
    with pytest.raises(EcsworldError, match=r"surface .*\(x, z, noise\)"):
        new_app(land(surface))


def test_a_plugins_hill_shows_far_beyond_the_radius_and_follows_a_reload(new_game):
    def ridge(block):
        return land(lambda x, z, noise: (np.where(z < -300, 250, 40), np.where(z < -250, block, "stone")))

    def colour_ahead():
        game.teleport((0.5, 40, 0.5), (0, 140, -300))
        return middle(game.screenshot(), 3).argmax()

    apps = []
    game = new_game(plugins=[ridge("color_ff0000"), apps.append], terrain="mine", horizon=400)
    assert colour_ahead() == 0
    apps[0].remove_plugin("land")
    apps[0].add_plugin(ridge("color_00ff00"))
    assert colour_ahead() == 1


def test_a_failing_surface_disables_its_plugin_and_saving_the_file_brings_new_far_land(new_app, tmp_path, caplog):
    def write(height):
        (tmp_path / "hills.py").write_text(
            "from ecsworld import Terrains\n"
            f"def surface(x, z, noise):\n    return {height}, 'sand'\n"
            "def setup(app):\n    app.resource(Terrains).add('mine', lambda chunk: None, surface=surface)\n"
        )

    def reloaded(height):
        write(height)
        poll_files(app)
        app.run_stages(Stage.STREAMING, Stage.STREAMING)
        return sampler(app)

    write(7)
    app = new_app(tmp_path / "hills.py")
    app.resource(PluginFaultHandler).always_tolerate = True
    first = sampler(app)
    assert (reloaded(80).sample(COLUMNS).heights == 80).all() and first.sample(COLUMNS) is None
    broken = reloaded("1 / 0")
    assert broken.sample(COLUMNS) is None and broken.sample(SLOPES) is None
    app.tick()
    assert "hills" not in app.plugins and "ZeroDivisionError" in caplog.text
    assert (reloaded(100).sample(COLUMNS).heights == 100).all()
