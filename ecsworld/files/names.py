"""File names and the text that they stand for.

Where the locale's encoding lacks a letter, Python cannot open a name that has it, and lists one as escaped bytes.
Those bytes are taken for UTF-8, so that the same files work in every locale.
"""

import os
import unicodedata


def on_disk(text: str) -> str:
    try:
        os.fsencode(text)
    except UnicodeError:
        return os.fsdecode(text.encode(errors="surrogatepass"))
    return text


def as_text(name: str) -> str:
    try:
        return name.encode(errors="surrogateescape").decode()
    except UnicodeError:
        return name


def folded(name: str) -> str:
    """Alike for names that differ only as systems differ: in letter case, or in the form of accents."""
    return unicodedata.normalize("NFC", as_text(name)).casefold()
