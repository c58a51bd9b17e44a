"""Any text is drawn as text."""

import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsworld.ui.font import LINE_HEIGHT, clusters, glyph_image, glyph_image_size, text_width
from ecsworld.ui.wrapping import ellipsize, wrap_text

needs_fonts = pytest.mark.skipif(not shutil.which("fc-match"), reason="needs fontconfig")


@settings(max_examples=60)
@given(st.text(st.characters(codec=None), max_size=12))
def test_every_piece_has_a_picture_of_its_stated_size(text):
    for piece in clusters(text):
        width, scale = glyph_image_size(piece, 3)
        assert glyph_image(piece, scale).shape == (LINE_HEIGHT * scale, width * scale, 4)
    assert all(len(line) <= len(text) for line in wrap_text(text, 20))


def test_marks_and_invisible_characters_take_no_room():
    assert clusters("e\u0301\u200b!")[0] == "é"
    assert text_width("a\u200b\ufeffb\ufe0f") == text_width("ab")
    assert text_width("a\u00a0b") == text_width("a b")


def test_words_that_join_or_run_leftwards_are_drawn_whole():
    assert clusters("a שלום עולם, नमस्ते") == ["a", " ", "שלום עולם", ",", " ", "नमस्ते"]


@needs_fonts
def test_other_alphabets_get_their_own_letters_at_full_detail():
    pictures = [glyph_image(character, 6) for character in "ЖΩł"]
    assert all(picture.shape[0] == LINE_HEIGHT * 6 and picture[..., 3].max() == 255 for picture in pictures)
    assert len({picture.tobytes() for picture in pictures}) == 3
    assert np.array_equal(glyph_image("\x1b", 6), glyph_image("\ufffd", 6))


def test_shortened_text_fits():
    assert ellipsize("Meadow", 100) == "Meadow"
    assert ellipsize("Meadow by the sea", 40).endswith("...") and text_width(ellipsize("Meadow by the sea", 40)) <= 40
