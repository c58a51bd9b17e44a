"""The built-in textures and font, which scripts/draw_art.py draws."""

import hashlib

import numpy as np
from PIL import Image, ImageColor
from support import ROOT, python

from ecsworld.voxel.block_types.textures import built_in, built_in_names

ASSETS = ROOT / "assets"
RELEASED = """
    bedrock birch_leaves birch_log_side birch_log_top birch_planks blue_glass bookshelf bricks cactus_side cactus_top
    cherry_leaves cherry_log_side cherry_log_top clay coal_ore cobblestone copper_ore cornflower crystal daisy
    dandelion dead_bush diamond_ore dirt fern glass gold_ore grass_side grass_top gravel green_glass ice iron_ore lamp
    maple_leaves missing mossy_cobblestone mushroom oak_leaves oak_log_side oak_log_top oak_planks plaster poppy
    red_glass roof_tiles sand sandstone_side sandstone_top snow snowy_grass_side spruce_leaves spruce_log_side
    spruce_log_top spruce_planks stone stone_bricks tall_grass torch_flame torch_stick water yellow_glass
"""
"""The textures of release 688a547, except lava."""


def test_the_committed_files_are_what_the_script_draws(tmp_path):
    result = python(ROOT / "scripts" / "draw_art.py", "--out", tmp_path, PYTHONPATH=str(ROOT / "scripts"))
    assert result.returncode == 0, result.stderr
    assert {path.stem for path in (tmp_path / "textures").iterdir()} == built_in_names()
    for path in tmp_path.rglob("*.png"):
        with Image.open(path) as drawn, Image.open(ASSETS / path.relative_to(tmp_path)) as committed:
            assert np.array_equal(drawn, committed), f"{path.name} is stale: run scripts/draw_art.py."
    assert (tmp_path / "font.json").read_bytes() == (ASSETS / "font.json").read_bytes()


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
