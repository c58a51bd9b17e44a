"""Decoding and encoding the text files that users edit: scenes, settings and shaders."""

import codecs
import json
from pathlib import Path

from ecsworld.errors import EcsworldError, printable, truncated

MAX_MESSAGE_LENGTH = 2000


class TextFileError(EcsworldError):
    """A text file that cannot be read at all, with the line at fault if there is one."""

    def __init__(self, file: Path, message: str, line: int | None = None) -> None:
        message = truncated(message, MAX_MESSAGE_LENGTH)
        super().__init__(printable(f"{file}: {message}" if line is None else f"{file}:{line}: {message}"))
        self.file = file
        self.line = line
        self.cause = message


def decode_text(data: bytes) -> str | None:
    """The text with \\n for every line ending, or None if it is not text."""
    try:
        # The standard library's test for UTF-8, UTF-16 and UTF-32. Statistical detectors misread short UTF-8 files.
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    if "\0" in text:
        return None
    # Old Windows tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def encode_text(text: str, previous: bytes) -> bytes:
    """As UTF-8, with Windows' line endings if the previous version of the file had them."""
    return (text.replace("\n", "\r\n") if b"\r" in previous else text).encode()
