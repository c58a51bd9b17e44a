"""How far land looks, joins the chunks, and comes and goes."""

import itertools

import numpy as np
import pytest
from manual import snippet
from PIL import Image
from support import frame, gl_objects, middle, view

from ecsworld import Daytime, Hud, Settings, Terrains, Voxels
from ecsworld.components import HorizonTile
from ecsworld.components.horizon import GpuTile, TileLand
from ecsworld.horizon import plugin
from ecsworld.horizon.tiles import Tiles
from ecsworld.horizon.view import HorizonView
from ecsworld.testing import Game
from ecsworld.voxel.horizon.tile import TileKey

pytestmark = pytest.mark.draws
EYE, AHEAD = (0.5, 90, 0.5), (0.5, 64, -150)


@pytest.fixture
def noon(new_game):
    def make(**options):
        game = new_game(**{"radius": 3, "size": (64, 64), "horizon": 600, **options})
        clock = game.world.resource(Daytime)
        clock.hours, clock.day_length = 12, 0
        game.world.resource(Hud).visible = False
        return game

    return make


def is_green(pixels):
    pixels = np.asarray(pixels, int)
    return pixels[..., 1] > pixels[..., 2] + 25


def sea(app):
    def generate(chunk):
        chunk[chunk.y < 63] = "water"
        chunk[chunk.y < 55] = "sand"

    app.resource(Terrains).add("sea", generate, surface=lambda x, z, noise: (55, "sand", 63))


def test_land_goes_on_past_the_chunks_and_is_the_same_a_million_blocks_out(noon):
    game = noon()
    here = view(game, EYE, AHEAD)
    assert is_green(here[32:]).all() and not is_green(here[:20]).any()
    shift = np.array([1 << 20, 0, -(1 << 20)])
    assert np.abs(view(game, EYE + shift, AHEAD + shift).astype(int) - here).max() <= 2
    game.world.resource(Settings).horizon = 0
    assert not is_green(middle(view(game, EYE, AHEAD)))
    assert not game.world.query(HorizonTile)


@pytest.mark.parametrize("options", [{}, {"terrain": "sea", "plugins": [sea]}], ids=["grass", "sea"])
def test_no_ring_shows_at_the_join(noon, options):
    game = noon(**options)
    game.world.resource(Daytime).hours = 9  # So that the sun does not glint in the water.
    # The chunks fade out from 31 to 45 blocks, which is from a third to half way out.
    picture = view(game, (0.5, 190, 0.5), (0.5, 0, 0.4)).astype(float)
    distances = np.hypot(*(np.indices((64, 64)) - 31.5))
    rings = np.array(
        [picture[(distances >= start) & (distances < start + 2)].mean(axis=0) for start in range(8, 22, 2)]
    )
    assert np.ptp(rings, axis=0).max() < 12


def test_it_never_shows_in_a_cave_or_under_water(noon):
    game = noon()
    game.voxels.fill((-2, 58, -99), (2, 61, 2), "air")
    game.voxels.fill((8, 64, -3), (14, 67, 3), "water")
    places = [((0.5, 60, 0.5), (0.5, 60, -99)), ((11.5, 67.5, 0.5), (11.5, 67, -99))]
    with_horizon = [view(game, *place) for place in places]
    game.world.resource(Settings).horizon = 0
    for place, picture in zip(places, with_horizon, strict=True):
        assert np.array_equal(view(game, *place), picture)


def test_it_stands_in_for_chunks_that_are_not_meshed_but_not_from_below(noon):
    apps = []
    game = noon(plugins=[apps.append])
    game.voxels.fill((-1, 40, 298), (1, 43, 302), "air")
    view(game, EYE, AHEAD)
    apps[0].remove_system("meshing")
    game.teleport((0.5, 66, 300.5), (0.5, 64, 295))
    assert is_green(frame(game)[20:]).all()
    game.teleport((0.5, 40, 300.5), (0.5, 70, 250))
    game.voxels.fill((-40, 64, 240), (40, 90, 250), "grass")
    game.tick(5)
    assert not is_green(frame(game)[:45]).any()


def test_a_dissolve_between_tiles_leaves_no_hole(noon):
    game = noon(size=(48, 48))
    view(game, EYE, AHEAD)
    game.teleport((0.5, 88.4, -140), (0.5, 64, -290))
    steps = []
    for _ in range(5):
        game.tick(3)
        assert is_green(frame(game)[23:]).all()
        steps.append(game.world.resource(HorizonView).progress)
    assert len({step for step in steps if 0 < step < 1}) >= 3


def test_it_follows_the_texture_pack(noon, tmp_path):
    game = noon()
    Image.new("RGB", (16, 16), (200, 20, 20)).save(tmp_path / "grass_top.png")
    game.world.resource(Settings).texture_pack = tmp_path
    game.tick()
    red, green, _ = middle(view(game, EYE, AHEAD))
    assert red > green + 60


def test_a_despawned_tile_comes_back_and_so_does_the_part_which_leaves_nothing_behind(noon):
    apps = []
    game = noon(plugins=[apps.append])
    before = view(game, EYE, AHEAD)
    first, *others = (entity for entity, _ in game.world.query(HorizonTile))
    game.world.remove(first, HorizonTile)
    game.world.despawn_many(others)
    assert not game.world.query(GpuTile)
    assert np.abs(view(game, EYE, AHEAD).astype(int) - before).max() <= 2
    apps[0].remove_plugin("ecsworld.horizon")
    game.tick()
    assert not game.world.query(HorizonTile)
    without, objects = view(game, EYE, AHEAD), gl_objects()[2:]  # Programs and shaders are kept.
    apps[0].add_plugin(plugin.setup, "ecsworld.horizon")
    assert np.abs(view(game, EYE, AHEAD).astype(int) - before).max() <= 2
    apps[0].remove_plugin("ecsworld.horizon")
    assert gl_objects()[2:] == objects
    assert np.array_equal(without[32:], view(noon(horizon=0), EYE, AHEAD)[32:])


def test_it_comes_though_blocks_are_edited_on_every_frame():
    def blink(world, dt):
        world.resource(Voxels).fill((2, 64, 2), (4, 66, 4), next(blocks))

    blocks, plugins = itertools.cycle(["stone", "sand"]), [lambda app: app.add_system(blink)]
    with Game(terrain="flat", radius=1, horizon=100, size=(8, 8), plugins=plugins) as game:
        game.tick(10)
        assert game.world.query(GpuTile)


def test_a_tile_that_is_only_kept_does_not_miss_its_turn_to_be_rebuilt(game):
    tiles, key = game.world.resource(Tiles), TileKey(3, 0, 0)
    tiles.want("test", [key])
    game.settle()
    old = game.world.get(tiles.entities[key], TileLand)
    tiles.queue.append(key)
    tiles.keep({key})
    tiles.want("test", [])
    game.settle()
    assert game.world.get(tiles.entities[key], TileLand) is not old


def test_a_terrain_with_no_surface_keeps_its_fog(noon):
    def floor(app):
        app.resource(Terrains).add("floor", lambda chunk: chunk.__setitem__(chunk.y < 64, "grass"))

    game = noon(terrain="floor", plugins=[floor], radius=1)
    assert not is_green(middle(view(game, EYE, AHEAD))) and not game.world.query(HorizonTile)


def test_the_manuals_test_passes():
    names = {}
    exec(snippet("horizon.md", "def test_a_tower"), names)
    names["test_a_tower_shows_from_afar"]()
