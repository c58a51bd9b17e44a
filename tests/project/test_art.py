"""The committed art is what scripts/draw_art.py draws, and keeps the promises the renderer relies on."""

import json
import string
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
ASSETS = ROOT / "assets"
BLOCKS = tomllib.loads((ASSETS / "blocks.toml").read_text(encoding="utf-8"))


def pixels(path, mode):
    with Image.open(path) as image:
        assert image.mode == mode, path.name
        return np.array(image)


def texture(name):
    return pixels(ASSETS / "textures" / f"{name}.png", "RGBA")


def alpha(name):
    return texture(name)[..., 3]


def blocks_with(key, value):
    return [name for name, block in BLOCKS.items() if block.get(key) == value]


def textures_of(name):
    block = BLOCKS[name]
    boxes = block.get("boxes", []) + block.get("wall_boxes", [])
    for given in [block.get("texture", name), *(box["texture"] for box in boxes if "texture" in box)]:
        yield from [given] if isinstance(given, str) else given.values()


@pytest.fixture(scope="module")
def glyphs():
    metrics = json.loads((ASSETS / "font.json").read_text(encoding="utf-8"))
    sheet = pixels(ASSETS / "font.png", "L")
    assert metrics["height"] == len(sheet) == 11
    assert set(np.unique(sheet)) == {0, 255}
    return {character: sheet[:, x : x + width] for character, (x, width) in metrics["glyphs"].items()}


def test_committed_art_is_what_the_script_draws(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts" / "draw_art.py", "--out", tmp_path], check=True)
    drawn = sorted(path.stem for path in tmp_path.glob("textures/*.png"))
    assert drawn == sorted(path.stem for path in ASSETS.glob("textures/*.png"))
    # Pixels, not bytes: PNG compression differs between versions of zlib.
    for name in drawn:
        assert np.array_equal(texture(name), pixels(tmp_path / "textures" / f"{name}.png", "RGBA")), name
    assert np.array_equal(pixels(ASSETS / "font.png", "L"), pixels(tmp_path / "font.png", "L"))
    assert (ASSETS / "font.json").read_text("utf-8") == (tmp_path / "font.json").read_text("utf-8")


def test_every_block_has_its_textures():
    for name in {"missing"}.union(*map(textures_of, BLOCKS)):
        assert texture(name).shape == (16, 16, 4), name


def test_opaque_blocks_have_no_holes():
    for name, block in BLOCKS.items():
        if "draw" not in block and block.get("shape") != "plant":
            assert all(alpha(face).min() == 255 for face in textures_of(name)), name


@pytest.mark.parametrize("name", blocks_with("draw", "foliage"))
def test_leaves_are_cut_out_and_mostly_covered(name):
    assert set(np.unique(alpha(name))) == {0, 255}
    assert 0.74 <= alpha(name).mean() / 255 <= 0.86


@pytest.mark.parametrize("name", blocks_with("shape", "plant"))
def test_plants_are_cut_out_and_rooted(name):
    assert set(np.unique(alpha(name))) == {0, 255}
    assert alpha(name)[-1].any()


def test_glass_is_a_frame_round_a_clear_pane():
    glass = alpha("glass")
    assert set(np.unique(glass)) == {0, 255}
    assert glass[[0, -1]].all() and glass[:, [0, -1]].all()
    assert 0 < np.count_nonzero(glass[1:-1, 1:-1]) < 20


@pytest.mark.parametrize("colour", ["red", "yellow", "green", "blue"])
def test_coloured_glass_is_denser_at_the_frame(colour):
    glass = alpha(f"{colour}_glass")
    assert (glass[[0, -1]] == 235).all() and (glass[:, [0, -1]] == 235).all()
    assert np.median(glass[1:-1, 1:-1]) == 130


def test_water_is_translucent():
    assert (alpha("water") == 175).all()


@pytest.mark.parametrize("name", ["grass_top", "sand", "snow", "stone", "water", "dirt"])
def test_landscape_textures_are_calm(name):
    brightness = texture(name)[..., :3].mean(axis=2)
    assert brightness.std() < 8
    # A row or column that stands out would draw a grid across a field.
    assert np.ptp(brightness.mean(axis=0)) < 8
    assert np.ptp(brightness.mean(axis=1)) < 8


def test_font_covers_ascii_latin_1_and_hud_symbols(glyphs):
    latin = map(chr, [*range(0x21, 0x7F), *range(0xC0, 0x100)])
    for character in [*latin, *"°·…\u2013—\u2018\u2019“”←↑→↓\ufffd"]:
        assert glyphs[character].any(), character


def test_font_metrics(glyphs):
    def rows(character):
        inked = np.flatnonzero(glyphs[character].any(axis=1))
        return inked[0], inked[-1]

    assert [rows(character) for character in "HxpÉ"] == [(2, 8), (4, 8), (4, 10), (0, 8)]
    assert len({glyphs[digit].shape for digit in string.digits}) == 1
    assert glyphs[" "].shape == (11, 3) and not glyphs[" "].any()


def test_no_two_letters_or_digits_look_alike(glyphs):
    shapes = [glyph.tobytes() for character, glyph in glyphs.items() if character.isalnum()]
    assert len(set(shapes)) == len(shapes)
