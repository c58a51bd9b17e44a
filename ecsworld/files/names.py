"""Converts between file names and text, where the locale is not UTF-8.

If the locale's encoding lacks a letter, Python cannot open a name that has it, and lists one as escaped bytes. Those
bytes are taken for UTF-8, so that the same files work in every locale.
"""

import os
import unicodedata


def on_disk(text: str) -> str:
    """The name under which the file system has this text."""
    try:
        os.fsencode(text)
    except UnicodeError:
        return os.fsdecode(text.encode(errors="surrogatepass"))
    return text


def as_text(name: str) -> str:
    """The text that a name from the file system stands for."""
    try:
        return name.encode(errors="surrogateescape").decode()
    except UnicodeError:
        return name


def folded(name: str) -> str:
    """For comparing names regardless of letter case and Unicode normal form, which vary between systems."""
    return unicodedata.normalize("NFC", as_text(name)).casefold()
