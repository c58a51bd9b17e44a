"""The wording of errors about a value in a file."""

import sys
from collections.abc import Collection

from ecsworld.errors import BadValueError, did_you_mean

_MAX_SHOWN = 80


def shown(value: object) -> str:
    """A value as TOML would spell it, cut short if it is long."""
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list):
        written = f"[{', '.join('[...]' if isinstance(item, list) else shown(item) for item in value[:20])}]"
    elif isinstance(value, str):
        written = f'"{value}"'
    elif isinstance(value, int) and abs(value) > sys.float_info.max:
        return "a number of hundreds of digits"
    else:
        written = str(value).lower()
    return written if len(written) <= _MAX_SHOWN else f"{written[:_MAX_SHOWN]}..."


def expected(what: str, value: object, advice: str = "") -> BadValueError:
    return BadValueError(f"Expected {what}, not {shown(value)}.{advice}")


def suggestion(name: str, known: Collection[str]) -> str:
    """A sentence, with a leading space, that offers the nearest known name or else lists them all."""
    return did_you_mean(name, known) or (f" Choose from: {', '.join(known)}." if known else "")
