"""Terrain generators and decorators from plugins."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import numpy as np
import opensimplex
import pytest
from gltf_fixtures import Builder
from plugin_steps import poll_files

from ecsworld import EcsworldError, Props, Region, Stage, Terrains, Voxels
from ecsworld.components import Chunk, SubChunkMesh, Transform
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.ownership import Ownership
from ecsworld.launch import Launch, build_app
from ecsworld.sandbox import PARTS
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.array_noise import array_noise

UNNEEDED = [part for part in PARTS if part not in ("core", "controls", "hierarchy", "voxels")]
TREE = Region((9, 6, 9), corner=(-4, 0, -4))
TREE[:, 3:] = "oak_leaves"
TREE[4, :5, 4] = "oak_log"


def hills(chunk):
    top = (70 + 6 * chunk.noise(chunk.x, chunk.z, size=40, octaves=2)).astype(int)
    chunk[chunk.y < top] = "stone"
    chunk[chunk.y == top] = "grass"


def trees(chunk):
    for position in chunk.scatter(0.02, on="grass"):
        chunk.place(position, TREE)


def floor_of(block):
    return lambda chunk: chunk.__setitem__(chunk.y < 40, block)


def land(generate=hills, *decorators, **options):
    def land(app):
        app.resource(Terrains).add("mine", generate, **options)
        for decorator in decorators:
            app.resource(Terrains).decorate(decorator)

    return land


def names(voxels, low=(-24, 60, -24), high=(23, 90, 23)):
    region = voxels.read(low, high)
    return np.array([name.partition("[")[0] for name in region.palette])[region.cells]


@pytest.fixture
def new_app():
    """With no OpenGL."""
    with ExitStack() as apps:

        def make(*plugins, terrain="mine", lockstep=True, **options):
            launch = Launch(radius=1, terrain=terrain, plugins=plugins, without=UNNEEDED, **options)
            return apps.enter_context(closing(build_app(launch, lockstep)))

        yield make


def stream(app):
    app.run_stages(Stage.STREAMING, Stage.MESHING)
    while app.resource(PendingWork).total:
        app.run_stages(Stage.STREAMING, Stage.MESHING)


def disable_on_fault(app):
    faults = []

    def on_fault(owner, error):
        faults.append((owner, error))
        app.remove_plugin(owner)
        return True

    app.resource(Ownership).on_fault = on_fault
    return faults


def test_the_same_seed_gives_the_same_blocks_in_any_order(new_app):
    first, second, other = (new_app(land(hills, trees), seed=seed).resource(Voxels) for seed in (5, 5, 6))
    for x, z in ((20, 20), (-20, 3), (0, 0), (900, 0), (3, -20)):
        second.get((x, 70, z))
    assert np.array_equal(names(first), names(second))
    assert not np.array_equal(names(first), names(other))


def test_placed_things_cross_borders_whole_and_leaves_spare_trunks(new_app):
    blocks = names(new_app(land(hills, trees)).resource(Voxels))
    feet = np.argwhere((blocks[4:-4, 1:, 4:-4] == "oak_log") & (blocks[4:-4, :-1, 4:-4] == "grass"))
    assert len(feet) > 15 and any((x - 20) % 16 < 4 for x, _, _ in feet)
    for x, y, z in feet:
        assert (blocks[x + 4, y + 1 : y + 6, z + 4] == "oak_log").all()
        assert (blocks[x : x + 9, y + 4 : y + 7, z : z + 9] != "air").all()


def test_decorators_add_to_a_built_in_terrain_in_an_order_of_their_own(new_app):
    def painter(name, block, terrain=None):
        def setup(app):
            app.resource(Terrains).decorate(lambda c: c.__setitem__(c.y == c.ground(), block), terrain=terrain)

        setup.__name__ = name
        return setup

    plugins = [painter("a", "sand"), painter("b", "snow", "flat"), painter("c", "clay", "classic")]
    for order in (plugins, plugins[::-1]):
        voxels = new_app(*order, terrain="flat").resource(Voxels)
        assert [voxels.get((-7, y, 99)) for y in (62, 63, 64)] == ["dirt", "snow", "air"]


def test_a_new_world_takes_the_newest_version_and_a_saved_one_its_own(new_app):
    def land(app):
        app.resource(Terrains).add("mine", floor_of("sand"), version=2)
        app.resource(Terrains).add("mine", floor_of("clay"))
        with pytest.raises(EcsworldError, match="already exists"):
            app.resource(Terrains).add("mine", hills)

    new, old = new_app(land), new_app(land)
    old.resource(StartOptions).terrain_version = 1
    assert [app.resource(Voxels).get((0, 0, 0)) for app in (new, old)] == ["sand", "clay"]
    new.start()
    assert (new.resource(StartOptions).terrain, new.resource(StartOptions).terrain_version) == ("land:mine", 2)
    with pytest.raises(EcsworldError, match=r"no version 3\. It has: 1, 2"):
        new.resource(Terrains).find("mine", 3)


def test_a_setup_that_reads_a_block_leaves_the_seed_to_the_world(new_app):
    def land(*plugins, seed):
        (app := new_app(*plugins, terrain="classic", seed=seed)).start()
        return names(app.resource(Voxels), (0, 0, 0), (15, 127, 15)).tolist()

    assert land(lambda app: app.resource(Voxels).get((0, 0, 0)), seed=5) == land(seed=5) != land(seed=0)


def test_the_spawn_is_dry_open_ground_or_else_the_air(new_app):
    def atoll(chunk):
        chunk[chunk.y < 50] = "water"
        chunk[(chunk.y < 53) & (chunk.x >= 40) & (chunk.x < 60)] = "sand"
        chunk[(chunk.y == 57) & (chunk.x < 48)] = "oak_leaves"

    def spawn(*plugins, **options):
        found = new_app(*plugins, **options).resource(VoxelStore).terrain.spawn()
        return found.position[:2], found.flying

    assert spawn(land(atoll)) == ((50.5, 53), False)
    assert spawn(land(atoll, spawn=(3, 99, 1))) == ((3, 99), False)
    assert spawn(land(floor_of("water"))) == ((0.5, 43), True)
    buries = land(hills, lambda chunk: chunk.__setitem__(chunk.y == 64, "sand"))
    assert spawn(buries, terrain="flat")[0][1] == 65


def test_props_rest_on_it_and_level_it_without_cutting_a_tree(new_game, tmp_path):
    builder = Builder()
    builder.show(POSITION=[(-4, 0, -4), (4, 0, 4), (4, 2, -4)])
    builder.write(tmp_path / "hut.glb")
    prop = 'name = "hut"\nmodel = "hut.glb"\nposition = [0, 0]\nlevel_ground = true'
    (tmp_path / "scene.toml").write_text(f"[[props]]\n{prop}")
    game = new_game(scene=tmp_path / "scene.toml", terrain="mine", plugins=[land(hills, trees)])
    floor = int(game.world.get(game.world.resource(Props).find("hut"), Transform).position.y)
    assert set(names(game.voxels, (-4, floor - 1, -4), (3, floor - 1, 3)).flat) == {"grass"}
    assert set(names(game.voxels, (-4, floor, -4), (3, 100, 3)).flat) == {"air"}
    blocks = names(game.voxels, (-32, 60, -32), (31, 90, 31))
    trunks, leaves = (blocks == "oak_log").any(axis=1), (blocks == "oak_leaves").any(axis=1)
    assert trunks.sum() > 20
    for x, z in np.argwhere(leaves[4:-4, 4:-4]):
        assert trunks[x : x + 9, z : z + 9].any()


def test_it_runs_on_the_main_thread_and_a_spent_budget_ends_the_frame(new_app, monkeypatch):
    threads = []
    app = new_app(land(lambda chunk: threads.append(threading.current_thread()), spawn=(0, 9, 0)), lockstep=False)
    monkeypatch.setattr("ecsworld.core.workers.Workers.deadline", lambda *_: 0)
    app.start()
    for _ in range(100):
        before = len(threads)
        app.run_stages(Stage.STREAMING, Stage.STREAMING)
        assert len(threads) - before <= 1
    assert set(threads) == {threading.main_thread()} and len(threads) == 49
    assert len(app.world.query(Chunk)) == 9


@pytest.mark.draws
def test_a_reload_makes_the_loaded_chunks_again_and_keeps_the_edits(new_game):
    apps = []
    game = new_game(plugins=[land(floor_of("sand")), apps.append], terrain="mine")
    (app,) = apps
    game.teleport((0.5, 64, 0.5))
    game.settle()
    voxels = app.resource(Voxels)
    voxels.set((1, 39, 1), "sand")
    assert voxels.get((500, 39, 0)) == "sand"
    app.remove_plugin("land")
    app.add_plugin(land(lambda chunk: chunk.__setitem__(chunk.y < 20, "clay")))
    assert voxels.get((500, 19, 0)) == "clay"
    game.settle()
    assert [voxels.get(cell) for cell in ((1, 39, 1), (2, 39, 1), (-17, 19, 17))] == ["sand", "air", "clay"]
    assert {(mesh.x, mesh.z, mesh.quads) for _, (mesh,) in app.world.query(SubChunkMesh) if mesh.y == 2} == {(0, 0, 6)}


def test_saving_the_plugins_file_moves_props_and_the_player_to_the_new_ground(new_game, tmp_path):
    builder = Builder()
    builder.show(POSITION=[(-1, 0, -1), (1, 0, 1), (1, 2, -1)])
    builder.write(tmp_path / "hut.glb")
    props = [f'[[props]]\nname = "{x}"\nmodel = "hut.glb"\nposition = [{x}, 9]\n' for x in (-25, 25)]
    (tmp_path / "scene.toml").write_text("".join(props) + "level_ground = true")
    source = """from ecsworld import Terrains
def ground(chunk):
    chunk[chunk.y < {}] = "sand"
def setup(app):
    app.resource(Terrains).add("mine", ground)
"""
    plugin = tmp_path / "land.py"
    plugin.write_text(source.format(40))
    game = new_game(scene=tmp_path / "scene.toml", terrain="mine", plugins=[plugin])
    plugin.write_text(source.format(100))
    poll_files(game._run.app)
    game.settle()
    placed = [game.world.get(game.world.resource(Props).find(name), Transform) for name in ("-25", "25")]
    assert [transform.position.y for transform in placed] == [100, 100] and game.position.y == 100
    assert [game.voxels.get((25, y, 9)) for y in (99, 100)] == ["sand", "air"]


def test_a_failing_generator_leaves_no_half_made_chunk_and_goes_on_when_mended(new_app, caplog):
    def fails_eastwards(chunk):
        chunk[chunk.y < 40] = "sand"
        assert chunk.corner[0] < 48

    app = new_app(land(fails_eastwards))
    faults, store, voxels = disable_on_fault(app), app.resource(VoxelStore), app.resource(Voxels)
    stream(app)
    stream(app)
    assert [owner for owner, _ in faults] == ["land"] and "'land' supplies version 1" in caplog.text
    assert (0, 0) in store.loaded and max(x for x, _ in store.loaded) < 2
    voxels.set((50, 50, 0), "glass")
    assert voxels.get((50, 10, 0)) == "air"
    app.add_plugin(land(floor_of("sand")))
    stream(app)
    assert len(store.loaded) == 25
    assert [voxels.get((50, y, 0)) for y in (10, 50)] == ["sand", "glass"]


def test_a_failing_decorator_leaves_the_terrain_as_it_is_without_it(new_app):
    def fails_eastwards(chunk):
        chunk[chunk.y == 63] = "sand"
        chunk.place((chunk.corner[0], 64, chunk.corner[2]), TREE)
        assert chunk.corner[0] < 48

    app = new_app(land(hills, fails_eastwards), terrain="flat")
    faults = disable_on_fault(app)
    stream(app)
    stream(app)
    assert len(faults) == 1 and len(app.world.query(Chunk)) == 9
    assert set(names(app.resource(Voxels), (-40, 63, -40), (70, 70, 40)).flat) == {"grass", "air"}


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (floor_of("stoen"), "Did you mean 'stone'"),
        (lambda chunk: chunk.cells.fill(9), "holds 9"),
        (lambda chunk: np.zeros((16, 256, 16)), "not return one"),
        (lambda chunk: chunk.place((99, 64, 0), TREE), "chunk.corner"),
        (lambda chunk: chunk.place(chunk.corner, Region((34, 1, 1))), "33 blocks across"),
        (lambda chunk: chunk.noise(chunk.x, np.nan, size=9), "finite"),
    ],
)
def test_a_generators_mistake_is_explained(new_app, mistake, message):
    with pytest.raises(EcsworldError, match=message):
        new_app(land(mistake)).resource(Voxels).get((0, 0, 0))


def test_a_generator_cannot_read_the_world(new_app):
    app = new_app(land(lambda chunk: app.resource(Voxels).get((99, 0, 0))))
    with pytest.raises(EcsworldError, match="cannot ask for other chunks"):
        app.resource(Voxels).get((0, 0, 0))


def test_noise_is_opensimplex_and_the_same_on_any_thread():
    x, y, z = np.ogrid[-20:20, 0:30, 5:45]
    reference = opensimplex.OpenSimplex(3)
    assert array_noise(3, (7, 9), 10, 1, 0) == pytest.approx(reference.noise2(0.7 + 37.31, 0.9 - 23.77) / 0.87)
    assert array_noise(3, (7, 2, 9), 10, 1, 0) == pytest.approx(reference.noise3(38.01, 11.33, -22.87) / 0.87)
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: array_noise(3, (x, y, z), 9, 2, 1), range(6)))
    assert results[0].shape == (40, 30, 40) and all(np.array_equal(results[0], other) for other in results)
    assert -1 <= results[0].min() < -0.5 and 0.5 < results[0].max() <= 1
    assert abs(np.corrcoef(results[0].flat, array_noise(3, (x, y, z), 9, 2, 2).flat)[0, 1]) < 0.2
