"""Errors that a user can fix. The commands print them without a traceback."""

import difflib
import errno
import re
from collections.abc import Iterable

_MAX_NAME_LENGTH = 300
# Control codes, line separators, what is invisible or reverses the text, and the bytes of a name that is not UTF-8.
_UNPRINTABLE = re.compile(r"[\0-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\ufeff\ud800-\udfff]")


class EcsworldError(Exception):
    """A mistake in what was asked for. The message names the cause and the likely fix."""


class BadValueError(EcsworldError, ValueError):
    """A name, position or number that cannot be used."""


class NotFoundError(EcsworldError, LookupError):
    """An entity, component or resource that is not there."""


def is_out_of_memory(error: BaseException) -> bool:
    return isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, offering the nearest known name; empty if none is near."""
    if len(name) > _MAX_NAME_LENGTH:  # Comparing takes quadratic time.
        return ""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.55)
    return f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""


def printable(text: str) -> str:
    """Text from a file, with control codes spelled out so that a terminal cannot act on them."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def printable_lines(text: str) -> str:
    """The same, but it keeps its line breaks."""
    return "\n".join(map(printable, text.split("\n")))


def truncated(text: str, max_length: int) -> str:
    """Truncates a long text in the middle, with a note. The end stays, since a message often ends with the fix."""
    if len(text) <= max_length:
        return text
    gap, tail = f" [... cut from {len(text):,} characters ...] ", max_length // 4
    return text[: max_length - tail - len(gap)] + gap + text[-tail:]
