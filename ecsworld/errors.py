"""Errors that a user can mend. The commands print them without a traceback."""

import difflib
from collections.abc import Iterable


class EcsworldError(Exception):
    """A mistake in what was asked for. The message names the cause and the likely fix."""


class BadValueError(EcsworldError, ValueError):
    """A name, position or number that cannot be used."""


class NotFoundError(EcsworldError, LookupError):
    """An entity, component or resource that is not there."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, offering the nearest known name; empty if none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.55)
    return f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""


def printable(text: str) -> str:
    """Text from a file, with control codes spelled out so that a terminal cannot act on them."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
