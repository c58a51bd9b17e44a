"""What the map shows, and the tiles that it takes."""

import numpy as np
import pytest
from support import tap

from ecsworld import Time
from ecsworld.components import Player
from ecsworld.components.horizon import HorizonTile
from ecsworld.render.targets import Targets
from ecsworld.voxel.horizon.colors import FOLIAGE, PLAIN, WATER, FarColors
from ecsworld.voxel.horizon.tile import TileKey, TileSurface
from ecsworld.world_map.painting import boxes_over, paint_tile
from ecsworld.world_map.pictures import SLOTS, MapPictures
from ecsworld.world_map.view import MAX_SPAN, MIN_SPAN, MapViewport

AIR, GRASS, SEA, LEAVES, BRICK = range(5)
_TOPS = np.array([(0, 0, 0, 0), (0.1, 0.4, 0.1, 1), (0.1, 0.2, 0.6, 1), (0.0, 0.1, 0.0, 1), (0.5, 0.1, 0.1, 1)])
COLORS = FarColors(_TOPS[:, None].repeat(3, 1), np.array([PLAIN, PLAIN, WATER, FOLIAGE, PLAIN]))


def meadow(*boxes):
    surface = TileSurface.empty()
    surface.heights[:], surface.blocks[:] = 64, GRASS
    return surface._replace(boxes=np.array(boxes, np.int32).reshape(-1, 7))


def painted(surface, level=0, neighbours=()):
    """Indexed [z, x] by cell."""
    key = TileKey(level, 0, 0)
    return paint_tile(key, surface, boxes_over(key, [(key, surface), *neighbours]), COLORS)[1:-1, 1:-1].astype(int)


def is_red(pixels):
    return pixels[..., 0].astype(int) > pixels[..., 1]


def test_slopes_are_lit_from_the_north_west_deep_water_is_darker_and_a_hole_is_clear():
    surface = meadow()
    surface.heights[:20] += 8 * (33 - abs(np.arange(67) - 33))
    surface.liquids[40:], surface.liquid_heights[40:], surface.heights[40:], surface.heights[50:] = SEA, 63, 61, 30
    surface.blocks[30, 30] = AIR
    picture = painted(surface, 3)
    assert picture[10, 10, 1] > picture[25, 10, 1] > picture[10, 50, 1]
    assert picture[45, 10, 2] > picture[55, 10, 2] > picture[55, 10, 1]
    assert np.argwhere(picture[..., 3] < 255).tolist() == [[29, 29]]


def test_the_highest_box_shows_even_if_it_is_smaller_than_a_cell():
    surface = meadow((10, 80, 20, 13, 81, 22, BRICK), (9, 64, 19, 14, 70, 23, LEAVES), (40, 10, 40, 50, 20, 50, BRICK))
    assert np.argwhere(is_red(painted(surface))).tolist() == [[z, x] for z in (20, 21) for x in (10, 11, 12)]
    assert np.argwhere(is_red(painted(surface, 4))).tolist() == [[1, 0]]


def test_a_neighbours_tree_hangs_over_the_edge():
    picture = painted(meadow(), neighbours=[(TileKey(0, -1, 0), meadow((61, 68, 10, 66, 72, 15, LEAVES)))])
    assert (picture[12, :4, 0] == 0).tolist() == [True, True, False, False]


@pytest.mark.parametrize("size", [(1, 1), (320, 180), (1280, 720), (1000, 1000), (700, 2000), (7680, 4320)])
def test_any_view_is_covered_by_few_tiles_with_the_coarse_ones_first(size):
    for span in np.geomspace(MIN_SPAN, MAX_SPAN, 40):
        view = MapViewport(-1_000_063.9, 63.9, span, *size)
        wanted, size_of = view.wanted(), 64 << view.level()
        assert len(wanted) <= 170 and [key.level for key in wanted] == sorted(key.level for key in wanted)[::-1]
        for x, z in (view.place_at(0, 0), view.place_at(*size)):
            assert TileKey(view.level(), x // size_of, z // size_of) in wanted


@pytest.fixture
def game(new_game):
    """A block is two pixels."""
    apps = []
    game = new_game(size=(160, 160), plugins=[lambda app: apps.append(app)])
    game.app = apps[0]
    game.world.resource(MapViewport).span = 80
    return game


@pytest.mark.parametrize("far", [0, -1_000_000])
def test_a_build_is_where_it_should_be_to_the_pixel_and_follows_edits(game, far):
    game.teleport((far, 64, far))
    game.settle()
    game.voxels.fill((far + 10, 64, far - 30), (far + 19, 66, far - 26), "red_concrete")
    tap(game, "m")
    rows, columns = np.nonzero(is_red(game.screenshot(hud=True)[:60]))
    assert (columns.min(), columns.max(), rows.min(), rows.max(), len(rows)) == (100, 119, 20, 29, 200)
    game.voxels.fill((far + 10, 64, far - 30), (far + 19, 66, far - 26), "air")
    assert not is_red(game.screenshot(hud=True)[:60]).any()


def test_the_arrow_points_where_the_player_looks(game):
    tap(game, "m")
    for yaw, tip in ((0, (-1, 0)), (90, (0, -1)), (180, (1, 0))):
        game.world.get(game.player, Player).yaw = yaw
        white = np.argwhere(game.screenshot(hud=True)[70:90, 70:90].min(axis=2) > 230)
        # Its tail is the heavier end.
        lean = (white.min(axis=0) + white.max(axis=0)) / 2 - np.median(white, axis=0)
        assert lean @ tip > 0.8 * np.linalg.norm(lean) > 0


def test_coarse_pictures_stand_in_and_the_longest_unused_lose_their_slots(game):

    game.screenshot()
    pictures, output = game.world.resource(MapPictures), game.world.resource(Targets).output
    red, blue = (np.full((66, 66, 4), color, np.uint8) for color in ((255, 0, 0, 255), (0, 0, 255, 255)))
    pictures.add(TileKey(0, -1, -1), blue)
    pictures.add(TileKey(3, 0, 0), red)
    pictures.add(TileKey(0, -1, 0), blue)
    pictures.keep([TileKey(0, -1, -1), TileKey(3, 0, 0)])
    for x in range(SLOTS - 2):
        pictures.add(TileKey(0, x, 99), blue)
    output.bind()
    pictures.draw(MapViewport(0, 0, 80, 160, 160), (0, 0, 0, 1))
    assert output.read()[40::80, 40::80].tolist() == [[[0, 0, 255], [0, 0, 0]], [[0, 0, 0], [255, 0, 0]]]


def test_its_tiles_go_when_it_is_closed_or_its_part_is_removed(game):
    for end in (lambda: tap(game, "m"), lambda: game.app.remove_plugin("ecsworld.map")):
        tap(game, "m")
        game.screenshot()
        assert game.world.query(HorizonTile)
        end()
        game.screenshot()
        assert not game.world.query(HorizonTile) and not game.world.resource(Time).paused
