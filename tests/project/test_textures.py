"""The built-in textures, icons and font, which scripts/draw_art.py draws."""

import hashlib
import itertools

import numpy as np
import pytest
from PIL import Image, ImageColor
from support import ROOT, python

from ecsworld.voxel.block_types.textures import built_in, built_in_names

ASSETS = ROOT / "assets"
ICONS = {path.stem for path in (ASSETS / "icons").iterdir()}
METERS = {"heart", "heart_half", "heart_empty", "bubble"}
CRACKS = [f"crack_{stage}" for stage in range(5)]
RELEASED = """
    bedrock birch_leaves birch_log_side birch_log_top birch_planks blue_glass bookshelf bricks cactus_side cactus_top
    cherry_leaves cherry_log_side cherry_log_top clay coal_ore cobblestone copper_ore cornflower crystal daisy
    dandelion dead_bush diamond_ore dirt fern glass gold_ore grass_side grass_top gravel green_glass ice iron_ore lamp
    maple_leaves missing mossy_cobblestone mushroom oak_leaves oak_log_side oak_log_top oak_planks plaster poppy
    red_glass roof_tiles sand sandstone_side sandstone_top snow snowy_grass_side spruce_leaves spruce_log_side
    spruce_log_top spruce_planks stone stone_bricks tall_grass torch_flame torch_stick water yellow_glass
"""
"""The textures of release 688a547, except lava."""


def icon(name):
    with Image.open(ASSETS / "icons" / f"{name}.png") as image:
        return np.array(image)


def test_the_committed_files_are_what_the_script_draws(tmp_path):
    result = python(ROOT / "scripts" / "draw_art.py", "--out", tmp_path, PYTHONPATH=str(ROOT / "scripts"))
    assert result.returncode == 0, result.stderr
    assert {path.stem for path in (tmp_path / "assets" / "textures").iterdir()} == built_in_names()
    assert {path.stem for path in (tmp_path / "assets" / "icons").iterdir()} == ICONS
    for path in tmp_path.rglob("*.png"):
        with Image.open(path) as drawn, Image.open(ROOT / path.relative_to(tmp_path)) as committed:
            assert np.array_equal(drawn, committed), f"{path.name} is stale: run scripts/draw_art.py."
    assert (tmp_path / "assets" / "font.json").read_bytes() == (ASSETS / "font.json").read_bytes()


def test_no_new_texture_takes_the_name_of_a_colour():
    """A plugin's texture "linen" is a colour, and a built-in texture of that name would win."""
    assert built_in_names() & set(ImageColor.colormap) == {"snow"}


def test_old_worlds_keep_their_look():
    pixels = b"".join(built_in(name).tobytes() for name in RELEASED.split())
    assert hashlib.sha256(pixels).hexdigest()[:16] == "ca36e5e62c059d3a"


def test_lava_is_as_busy_along_its_edges_as_in_its_middle():
    """Plain edges would draw a grid on a lake."""
    heat = built_in("lava")[..., 1].astype(float)
    rim = np.concatenate([heat[0], heat[-1], heat[:, 0], heat[:, -1]])
    assert rim.std() > 0.6 * heat.std() and abs(rim.mean() - heat.mean()) < 0.25 * heat.std()


def test_an_icon_has_its_size_and_no_half_clear_pixel():
    """An item's pixels become a solid shape in the hand."""
    for name in ICONS - set(CRACKS):
        side, pixels = 9 if name in METERS else 16, icon(name)
        assert pixels.shape == (side, side, 4) and set(pixels[..., 3].flat) == {0, 255}, name


def test_the_materials_of_tools_differ_in_colour():
    swords = [icon(f"{material}_sword") for material in ("wooden", "stone", "copper", "iron", "diamond")]
    blade = (swords[0] != swords[1]).any(axis=2) & (swords[0][..., 0] > 128)
    for one, other in itertools.combinations(swords, 2):
        assert np.linalg.norm(one[blade].mean(axis=0) - other[blade].mean(axis=0)) > 30


def test_each_stage_of_cracks_adds_to_the_one_before():
    for before, after in itertools.pairwise(icon(name)[..., 3] for name in CRACKS):
        assert (after >= before).all() and (after > before).any()


@pytest.mark.parametrize("texture", ["snow", "black_concrete"])
def test_the_first_crack_shows_on_light_and_dark_blocks(texture):
    block = built_in(texture)
    cracked = Image.alpha_composite(Image.fromarray(block), Image.fromarray(icon("crack_0")))
    assert (abs(np.array(cracked, int) - block).max(axis=2) > 40).sum() >= 4


def test_kelp_joins_the_kelp_above_it():
    top, *_, bottom = built_in("kelp")[..., 3]
    assert top[7:9].all() and bottom[7:9].all()
