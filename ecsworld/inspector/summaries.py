"""Short texts for any value or error. The work is bounded, whatever a plugin has put in a field."""

import dataclasses
import inspect
from collections import deque
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from itertools import islice
from pathlib import PurePath
from typing import Any
from uuid import UUID

import numpy as np

from ecsworld.errors import printable
from ecsworld.serialization.value_types import GLM, is_named_tuple

MAX_ATTRIBUTES = 200
_MAX_LENGTH, _MAX_ERROR_LENGTH = 100, 200
_MAX_ITEMS, _MAX_DEPTH, _MAX_BITS = 5, 2, 256
_BRACKETS: dict[Any, str] = {list: "[]", deque: "[]", tuple: "()", set: "{}", frozenset: "{}"}


def summary(value: object) -> str:
    """It never calls a plugin's __repr__, which may take any time."""
    try:
        return shortened(_text_of(value, _MAX_DEPTH))
    except Exception:  # A plugin's class may raise anything.
        return f"<{type(value).__name__}>"


def shortened(text: str, length: int = _MAX_LENGTH) -> str:
    return printable(text[:length]) + "..." * (len(text) > length)


def reason(error: BaseException) -> str:
    """A ValueError is a refusal, and is worded as one. Any other error is named."""
    try:
        text = shortened(str(error), _MAX_ERROR_LENGTH)
    except Exception:  # As in summary.
        text = ""
    return text if text and isinstance(error, ValueError) else ": ".join(filter(None, (type(error).__name__, text)))


def attribute_names(value: Any) -> list[str]:
    """Its public fields, slots and attributes."""
    kind = type(value)
    names: Iterable[object]
    if dataclasses.is_dataclass(kind):
        names = (field.name for field in dataclasses.fields(kind))
    elif is_named_tuple(kind):
        names = kind._fields
    else:
        members = (pair for base in kind.__mro__ if "__slots__" in vars(base) for pair in vars(base).items())
        slots = [name for name, member in members if inspect.ismemberdescriptor(member)]
        names = (*slots, *islice(vars(value) if kind.__dictoffset__ else (), MAX_ATTRIBUTES))
    return [name for name in islice(names, MAX_ATTRIBUTES) if isinstance(name, str) and name[:1] != "_"]


def _text_of(value: Any, depth: int) -> str:
    kind = type(value)
    if isinstance(value, Enum):
        return str(value.name)
    if value is None or isinstance(value, bool | np.bool_ | date | time | timedelta | Decimal | UUID | PurePath):
        return str(value)
    if isinstance(value, int | np.integer):
        return str(int(value)) if int(value).bit_length() <= _MAX_BITS else "<a huge number>"
    if isinstance(value, float | np.floating):
        return f"{float(value):.6g}"
    if isinstance(value, str | bytes | bytearray):
        return repr(value[:_MAX_LENGTH])
    if isinstance(value, np.ndarray):
        return f"{value.dtype.name} array of {' x '.join(map(str, value.shape)) or 1}"
    if isinstance(value, type) or inspect.isroutine(value):
        return str(value.__name__)
    if kind in GLM:
        return f"({', '.join(_text_of(part, depth) for part in value)})"
    if isinstance(value, dict):
        pairs = (f"{_text_of(key, 0)}: {_text_of(item, depth - 1)}" for key, item in value.items())
        return _listed("{}", pairs, len(value), depth)
    if brackets := next((each for base, each in _BRACKETS.items() if isinstance(value, base)), ""):
        return _listed(brackets, (_text_of(item, depth - 1) for item in value), len(value), depth)
    names = attribute_names(value)
    shown = names[:_MAX_ITEMS] if depth > 0 else []
    fields = [f"{name}={_text_of(getattr(value, name), depth - 1)}" for name in shown]
    return f"{kind.__name__}({', '.join(fields + ['...'] * (len(names) > len(shown)))})"


def _listed(brackets: str, items: Iterable[str], count: int, depth: int) -> str:
    shown = list(islice(items, _MAX_ITEMS if depth > 0 else 0))
    size = f"{count:,} items: " if count > len(shown) > 0 else ""
    return f"{size}{brackets[0]}{', '.join(shown + ['...'] * (count > len(shown)))}{brackets[1]}"
