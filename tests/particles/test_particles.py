"""Particles fly, land, expire and are drawn where and as they should be."""

import numpy as np
import pytest
from PIL import Image
from support import middle, tap, view

from ecsworld import App, BlockBroken, Daytime, EcsworldError, Particles, Sounds, Stage, Time
from ecsworld.components import Body, Camera, Light, Transform
from ecsworld.particles.particles import MAX_PARTICLES
from ecsworld.standalone import add_parts, run
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.storage.sampling import sample

STILL = {"speed": 0, "gravity": 0, "life": 100}


@pytest.fixture
def bare():
    """No voxels, no picture, nothing but particles."""
    app = App()
    add_parts(app, "particles")
    yield app
    app.close()


def simulate(game, ticks):
    for _ in range(ticks):
        game._run.app.run_stages(Stage.FIXED_UPDATE, Stage.UPDATE, 1 / 60)


def test_alone_they_fall_wait_while_paused_and_expire(bare):
    particles = bare.resource(Particles)
    particles.burst((1, 2, 3), 10, speed=0, life=1)
    particles.burst((1, 2, 3), 5, speed=0, life=3, soft=True)
    for _ in range(30):
        bare.tick()
    before = particles.positions
    assert (before[:, ::2] == (1, 3)).all()
    assert before[:10, 1] == pytest.approx(2 - 18 * 0.5**2 / 2, abs=0.3) and (before[10:, 1] > 2.1).all()
    bare.resource(Time).paused = True
    bare.tick()
    assert (particles.positions == before).all()
    bare.resource(Time).paused = False
    for _ in range(31):
        bare.tick()
    assert particles.count == 5
    particles.clear()
    assert particles.positions.shape == (0, 3)


def test_a_script_with_no_voxels_shows_them(tmp_path):
    app = App()
    add_parts(app, "particles", "sound")
    app.world.spawn(Camera(), Transform())
    app.resource(Particles).burst((0, -0.3, -3), 8, color="red", size=0.9, **STILL)
    app.resource(Sounds).play("click")
    run(app, size=(64, 36), frames=1, picture=tmp_path / "view.png")
    red, green, blue = middle(np.asarray(Image.open(tmp_path / "view.png")), 1)[:3]
    assert red > 100 and red > 3 * max(green, blue)


def test_the_oldest_make_room(bare):
    particles = bare.resource(Particles)
    particles.burst((0, 0, 0), 10**12)
    for _ in range(300):
        particles.burst((5, 0, 0), 1)
    assert particles.count == MAX_PARTICLES
    assert particles.positions[:, 0].tolist() == [0] * (MAX_PARTICLES - 300) + [5] * 300


@pytest.mark.parametrize(
    "bad",
    [{"count": -1}, {"count": 2.5}, {"size": -1}, {"speed": np.nan}, {"life": "1"}, {"velocity": (1, 2)}],
    ids=str,
)
def test_a_bad_argument_is_named(bare, bad):
    with pytest.raises(EcsworldError, match=next(iter(bad))):
        bare.resource(Particles).burst((0, 0, 0), **bad)
    assert bare.resource(Particles).count == 0


def test_sampling_agrees_with_reading_each_cell():
    random = np.random.default_rng(1)
    cells = random.integers(0, 9, (256, 16, 16), np.uint16)
    cells[32:] = 3
    columns = {
        (-1, 0): ChunkColumn.from_dense(cells),
        (0, -1): ChunkColumn.uniform(7),
        (-1, -1): ChunkColumn.from_dense(cells[::-1]),
    }
    points = random.uniform((-20, -9, -20), (20, 265, 20), (900, 3))
    expected = [
        -2 if not 0 <= y < 256 else columns[x >> 4, z >> 4].at(x, y, z) if (x >> 4, z >> 4) in columns else -1
        for x, y, z in np.floor(points).astype(int).tolist()
    ]
    assert sample(columns, points, -1, -2).tolist() == expected


def test_they_rest_on_a_slab_inside_walls_until_it_goes(game):
    particles = game.world.resource(Particles)
    game.voxels.fill((-6, 64, -6), (-2, 70, -2), "glass")
    game.voxels.fill((-5, 64, -5), (-3, 69, -3), "air")
    game.voxels.fill((-5, 64, -5), (-3, 64, -3), "oak_slab")
    particles.burst((-3.5, 67, -3.5), 300, speed=70, life=100)
    simulate(game, 200)
    resting = particles.positions
    assert resting[:, 1] == pytest.approx(64.5, abs=0.01)
    assert ((resting[:, ::2] >= -5) & (resting[:, ::2] < -2)).all()
    simulate(game, 5)
    assert particles.positions == pytest.approx(resting, abs=0.01)
    game.voxels.fill((-5, 64, -5), (-3, 64, -3), "air")
    simulate(game, 60)
    assert particles.positions[:, 1] == pytest.approx(64, abs=0.01)


def test_breaking_throws_chips_of_that_block_the_same_each_time(new_game):
    pictures = []
    for _ in range(2):
        game = new_game(size=(64, 36))
        game.voxels.set((0, 65, -2), "bricks")
        game.teleport((0.5, 64, 0.5), look_at=(0.5, 65.5, -1.5))
        tap(game, "mouse_left")
        game.tick(3)
        pictures.append(game.screenshot().astype(int))
    assert (pictures[0] == pictures[1]).all()
    assert (pictures[0][..., 0] > pictures[0][..., 1] + 30).sum() > 30
    simulate(game, 80)
    after = game.screenshot().astype(int)
    assert game.world.resource(Particles).count == (after[..., 0] > after[..., 1] + 30).sum() == 0


def test_a_body_splashes_once_as_it_falls_into_water(game):
    particles = game.world.resource(Particles)
    game.voxels.fill((3, 58, 3), (7, 63, 7), "water")
    game.world.spawn(Transform((5.5, 68, 5.5)), body := Body())
    while not body.in_liquid:
        assert particles.count == 0
        simulate(game, 1)
    assert particles.count > 40 and particles.positions[:40].mean(axis=0) == pytest.approx((5.5, 64.2, 5.5), abs=0.3)
    simulate(game, 90)
    assert particles.count == 0


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_both_kinds_show_behind_nothing_but_what_is_nearer(new_game, quality):
    game = new_game(size=(64, 36), quality=quality)
    particles, eye, spot = game.world.resource(Particles), (0.5, 66, 0.5), (0.5, 66, -2.5)
    for soft in (False, True):
        particles.clear()
        particles.burst((0.5, 65.7, -2.5), 8, color="red", size=3 if soft else 0.9, soft=soft, **STILL)
        red, green, blue = middle(view(game, eye, spot), 1)
        assert red > 100 and red > 3 * max(green, blue)
    game.voxels.fill((-1, 65, -1), (1, 66, -1), "stone")
    assert np.ptp(middle(view(game, eye, spot), 1)) < 40


def test_they_take_the_light_around_them_unless_they_glow(new_game):
    game = new_game(size=(64, 36))
    particles, eye, spot = game.world.resource(Particles), (0.5, 51, 0.5), (0.5, 51, -1.5)

    def brightness(**options):
        particles.clear()
        particles.burst((0.5, 50.7, -1.5), 4, size=0.8, **STILL, **options)
        return middle(view(game, eye, spot), 1).mean()

    game.world.resource(Daytime).hours = 12
    game.voxels.fill((-2, 49, -3), (2, 53, 2), "air")
    assert brightness() < 45 and brightness(glow=2) > 200
    lamp = game.world.spawn(Light("white"), Transform((0.5, 52, 0.5)))
    assert brightness() > 120
    game.world.despawn(lamp)
    game.voxels.set((1, 51, 0), "lamp")
    assert brightness() > 120


def test_far_from_the_origin_they_look_the_same_and_fade_with_the_world(new_game):
    changes = []
    for x in (0, 10_000_000):
        game = new_game(size=(96, 54), terrain="void", radius=2)
        eye, spot = (x + 0.3, 70, -x + 0.3), (x + 0.3, 60, -x - 1)
        empty = view(game, eye, spot)
        game.world.resource(Particles).burst((x + 0.3, 68, -x), 30, block="bricks", spread=0.8, **STILL)
        changes.append((view(game, eye, spot) != empty).any(axis=2))
    assert changes[0].sum() > 60 and (changes[0] != changes[1]).sum() <= 2
    empty = view(game, eye, beyond := (x + 40, 70, -x))
    for soft in (False, True):
        game.world.resource(Particles).burst(beyond, 5, color="red", size=5, soft=soft, **STILL)
    assert np.abs(view(game, eye, beyond).astype(int) - empty).max() <= 1


@pytest.mark.parametrize(
    ("block", "low", "high"),
    [
        ("oak_door", (0, 0, 13), (16, 32, 16)),
        ("oak_door[half=upper,facing=east]", (0, -16, 0), (3, 16, 16)),
        ("oak_fence", (6, 0, 6), (10, 16, 10)),
        ("glass_pane[east=true,west=true]", (0, 0, 7), (16, 16, 9)),
        ("red_carpet", (0, 0, 0), (16, 1, 16)),
    ],
)
def test_chips_start_all_over_the_broken_shape_and_nowhere_else(game, block, low, high):
    game.world.emit(BlockBroken((0, 70, 0), block))
    starts = (game.world.resource(Particles).positions - (0, 70, 0)) * 16
    assert (starts >= low).all() and (starts <= high).all()
    assert np.ptp(starts, axis=0).max() > 0.55 * np.subtract(high, low).max()


def test_a_door_that_is_broken_at_its_top_throws_chips_from_both_its_cells(game):
    game.voxels.set((0, 64, -2), "oak_door")
    game.teleport((0.5, 64, 0.5), look_at=(0.5, 65.5, -1))
    tap(game, "mouse_left")
    heights = game.world.resource(Particles).positions[:, 1]
    assert heights.min() < 64.5 and 65.5 < heights.max() < 66.3
