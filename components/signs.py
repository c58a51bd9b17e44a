"""The text of a sign."""

import re
from dataclasses import dataclass
from typing import Any, ClassVar

from ecsworld.components.watched import Watched
from ecsworld.errors import BadValueError

MAX_SIGN_LINES = 4
MAX_SIGN_LINE_LENGTH = 40


def _to_text(value: object) -> str:
    if not isinstance(value, str):
        raise BadValueError(f"A Sign's text is a string, with \\n between its lines, not {value!r:.60}.")
    lines = re.split(r"\r?\n", value.rstrip("\r\n"), maxsplit=MAX_SIGN_LINES)
    if len(lines) > MAX_SIGN_LINES or max(map(len, lines)) > MAX_SIGN_LINE_LENGTH:
        raise BadValueError(
            f"A Sign holds {MAX_SIGN_LINES} lines of {MAX_SIGN_LINE_LENGTH} characters, so {value!r:.60} does not fit."
        )
    return "\n".join(lines)


@dataclass
class Sign(Watched):
    """What is written on a block of the shape "sign". It belongs on that block's entity."""

    text: str = ""

    _CONVERT: ClassVar[dict[str, Any]] = {"text": _to_text}
