"""The icons of blocks, which the palette shares with the hotbar."""

import numpy as np
import pytest

from ecsworld import Screens
from ecsworld.blocks.textures import BlockTextures
from ecsworld.voxel.block_types.built_in import built_in_blocks
from ecsworld.voxel.block_types.definitions import block_type
from ecsworld.voxel.block_types.states import states_of
from ecsworld.widgets import Image
from ecsworld.widgets.block_icons import block_icon

SIZE = 48


def icon(block, state=0):
    kind = built_in_blocks()[block] if isinstance(block, str) else block_type("test", block)
    return block_icon(states_of(kind)[state], BlockTextures(), SIZE).astype(int)


def extent(block):
    shown = icon(block)[..., 3] > 0
    return shown.any(axis=0).sum(), shown.any(axis=1).sum()


def test_every_icon_is_large_and_unlike_the_others():
    names = {}
    for name in built_in_blocks():
        is_small = built_in_blocks()[name].shape == "plant" or name.endswith(("_button", "lily_pad"))
        assert max(extent(name)) >= SIZE * (0.4 if is_small else 0.8), name
        names.setdefault(icon(name).tobytes(), []).append(name)
    alike = [each for each in names.values() if len(each) > 1]
    assert alike == [["stone_slab", "stone_brick_slab"], ["stone_stairs", "stone_brick_stairs"]]


def test_a_door_and_a_bed_are_whole():
    width, height = extent("oak_door")
    assert height == pytest.approx(2 * width, abs=3)
    red, green, blue, alpha = np.moveaxis(icon("bed"), 2, 0)
    blanket, pillow = (alpha > 0) & (red > 2.5 * green), (alpha > 0) & (blue > 180)
    assert blanket.sum() > 200 and pillow.sum() > 40


@pytest.mark.parametrize("block", ["oak_fence", "brick_wall", "red_glass_pane", "iron_bars"])
def test_what_joins_its_neighbours_is_shown_with_arms(block):
    assert extent(block)[0] > 0.8 * SIZE


def test_a_carpet_is_lower_than_a_slab_and_that_than_a_cube():
    sizes = [extent(block) for block in ("red_carpet", "oak_slab", "oak_planks")]
    assert len({width for width, _ in sizes}) == 1
    assert sizes[0][1] + 8 < sizes[1][1] < sizes[2][1] - 8


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("front", "colour"), [("red_concrete", 0), ("glass", 2)])
def test_the_nearer_box_hides_the_other_except_through_its_holes(order, front, colour):
    boxes = [{"from": (0, 0, 0), "to": (16, 16, 15), "texture": "blue_concrete"}]
    boxes.append({"from": (0, 0, 15), "to": (16, 16, 16), "texture": front})
    pixel = icon({"boxes": boxes[::order], "draw": "cutout"})[32, 10]
    assert pixel[3] == 255 and pixel[colour] > 2 * pixel[2 - colour]


def test_a_black_block_has_a_pale_rim():
    def palest(block):
        pixels = icon(block)
        return pixels[pixels[..., 3] > 0][:, :3].min(axis=1).max()

    assert palest("black_concrete") > 150 > palest("red_concrete")


def test_an_image_shows_a_built_in_block_by_its_full_name(new_game):
    game = new_game(size=(64, 64))
    game.world.resource(Screens).open(Image("ecsworld:blue_concrete"))
    game.tick()
    red, _, blue = game.screenshot(hud=True)[32, 29].astype(int)
    assert blue > red + 80
