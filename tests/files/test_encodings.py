"""Decoding and encoding the text files that users edit."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ecsworld.files.text import decode_text, encode_text

WORDS = ("x", "café", "ù", "ÉÀ", "°", "½", "5 €", "±5 m²", "„Tür“")
FORMS = ("# {}\n", 'name = "{}"', '[keys]\nforward = "{}"\n')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_short_files_with_symbols_are_read_in_every_encoding(encoding):
    texts = [form.format(word) for word in WORDS for form in FORMS]
    assert [decode_text(text.encode(encoding)) for text in texts] == texts


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\r\x1a\ufeff")))
@example("")
@example('# coding: cp1252\nname = "é"')
def test_valid_utf_8_is_never_misread(text):
    assert decode_text(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_text_is_written_as_utf_8_with_the_line_endings_that_it_had(encoding, ending):
    previous = f"# é{ending}\x1a".encode(encoding)
    assert encode_text(decode_text(previous) + 'a = "家"\n', previous) == f'# é{ending}a = "家"{ending}'.encode()
