"""Assembles the HUD font: composes accented letters and packs the glyphs in one row."""

import unicodedata

import numpy as np
from numpy.typing import NDArray

from art.glyphs import ACCENTS, STRIPS

HEIGHT = 11
CAPITAL_TOP = 2
LOWERCASE_TOP = 4
DESCENDER_TOP = 9
SPACE_WIDTH = 3
CEDILLA = "\u0327"
DOTLESS_I = "\u0131"

Glyph = NDArray[np.bool_]


def cell(rows: list[str], top: int) -> Glyph:
    glyph = np.zeros((HEIGHT, len(rows[0])), dtype=np.bool_)
    glyph[top : top + len(rows)] = [[mark == "#" for mark in row] for row in rows]
    return glyph


def overlay(*layers: Glyph) -> Glyph:
    """Centre the layers on one another."""
    width = max(layer.shape[1] for layer in layers)
    glyph = np.zeros((HEIGHT, width), dtype=np.bool_)
    for layer in layers:
        left = (width - layer.shape[1]) // 2
        glyph[:, left : left + layer.shape[1]] |= layer
    return glyph


def accented(letter: Glyph, accent: str, capital: bool) -> Glyph:
    odd, even = ACCENTS[accent]
    rows = (odd if letter.shape[1] % 2 else even).split()
    if accent == CEDILLA:
        return overlay(letter, cell(rows, DESCENDER_TOP))
    top = max(0, (CAPITAL_TOP if capital else LOWERCASE_TOP) - 1 - len(rows))
    if capital and len(rows) > 1:
        # Drop a repeated row from the capital, or the accent would merge with it.
        repeat = next((y for y in range(CAPITAL_TOP, 8) if (letter[y] == letter[y + 1]).all()), CAPITAL_TOP)
        letter = np.vstack([letter[:1], letter[:repeat], letter[repeat + 1 :]])
    return overlay(letter, cell(rows, top))


def glyphs() -> dict[str, Glyph]:
    shapes = {" ": cell(["." * SPACE_WIDTH], 0)}
    for strip in STRIPS.strip().split("\n\n"):
        for character, *rows in zip(*(line.split() for line in strip.splitlines()), strict=True):
            shapes[character] = cell(rows, CAPITAL_TOP)
    for character in map(chr, range(0xC0, 0x100)):
        if character not in shapes:
            base, accent = unicodedata.normalize("NFD", character)
            shapes[character] = accented(shapes[DOTLESS_I if base == "i" else base], accent, base.isupper())
    return dict(sorted(shapes.items()))


def atlas() -> tuple[NDArray[np.uint8], dict[str, list[int]]]:
    """Return the pixels, and each character's [x, width] in them."""
    columns: list[Glyph] = []
    spans = {}
    x = 0
    for character, glyph in glyphs().items():
        spans[character] = [x, glyph.shape[1]]
        # An empty column keeps a glyph from bleeding into the next when it is sampled.
        columns.append(np.pad(glyph, ((0, 0), (0, 1))))
        x += glyph.shape[1] + 1
    return np.hstack(columns).astype(np.uint8) * np.uint8(255), spans
