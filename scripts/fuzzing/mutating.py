"""Changes to bytes, and to the values of a JSON or TOML document."""

import copy
import math
import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, TypeAlias

Shape: TypeAlias = tuple[str | None, ...]
"""The keys that lead to a value, with None for any place in a list."""
Slot: TypeAlias = tuple[Any, Any]
"""A list or a dict, and a key in it."""

WHOLE = (-1, 0, 1, 2, 3, 4, 7, 255, 256, 4096, 65_535, 65_536, 2**24, 2**31, 2**32 - 1, 2**63, -(2**63) - 1, 10**400)
DECIMAL = (0.0, 0.5, 1e-9, 1e-30, 5e-324, 90.0, 300.0, 1e5, 2.9e7, 3e7, 1e12, 1e19, 1e39, 1e160, 1.7e308, math.inf)
TEXT = ("", " ", "?", "..", "0", "a" * 5000, "\0", "\x1b[2J", "\ud800", "é/ü\\ß", "İ", "~nobody/x", "%00", "a[b=c]")
OTHER = (None, True, False, math.nan, [], [0], [0, 0, 0], [0, 0, 0, 0], [[]], [""], {}, {"": {}})
_WORDS = (
    *(struct.pack("<f", value) for value in (0, -1, 1e-40, 1e-20, 9e11, 3e38, math.inf, math.nan)),
    *(struct.pack(form, value) for form in ("<I", ">I") for value in (1, 16_000, 2**24, 2**31 - 1, 2**32 - 1)),
    b"\xff\xff\xff\x07",
)


def how_many(luck: Random) -> int:
    """Mostly one, so that a case gets past the first check."""
    return luck.choice((1, 1, 1, 2, 2, 3, 6))


def overwritten(data: bytes, luck: Random) -> bytes:
    """As long as before. Half of the changes fall near the start, where a header is."""
    result = bytearray(data)
    for _ in range(how_many(luck) if data else 0):
        at = luck.randrange(min(len(data), luck.choice((48, len(data)))))
        match luck.randrange(5):
            case 0:
                result[at] ^= 1 << luck.randrange(8)
            case 1:
                result[at] = luck.choice((0, 1, 2, 0x7F, 0x80, 0xFF, luck.randrange(256)))
            case 2:
                result[at : at + 4] = luck.choice(_WORDS)
            case 3:
                result[at & ~3 : (at & ~3) + 4] = luck.choice(_WORDS)
            case _:
                run = luck.choice(_WORDS) * luck.choice((3, 12, 128))
                result[at & ~3 : (at & ~3) + len(run)] = run
    return bytes(result[: len(data)])


def damaged(data: bytes, luck: Random, tokens: Sequence[bytes] = _WORDS) -> bytes:
    """Overwritten, cut short, or with a piece added, lost or repeated."""
    start = luck.randint(0, len(data))
    end = start + luck.choice((1, 2, 8, 100, 4096))
    match luck.randrange(7):
        case 0:
            return data[:start]
        case 1:
            return data[:start] + data[end:]
        case 2:
            return data[:end] + data[start:]
        case 3:
            return data[:start] + luck.choice(tokens) + data[start:]
    return overwritten(data, luck)


class Values:
    """Learns from sound documents which keys and values belong where, so that most changes still make sense."""

    def __init__(self, documents: Iterable[Any], odd: Sequence[Any] = ()) -> None:
        self._odd = (*OTHER, *odd)
        self._seen: dict[Shape, list[Any]] = defaultdict(list)
        self._keys: dict[Shape, dict[str, None]] = defaultdict(dict)
        for document in documents:
            for shape, slots in _slots(document).items():
                self._seen[shape] += [holder[key] for holder, key in slots[:8]]
                if shape[-1] is not None:
                    self._keys[shape[:-1]][shape[-1]] = None

    def changed(self, document: Any, luck: Random) -> Any:
        document = copy.deepcopy(document)
        for _ in range(how_many(luck)):
            # By shape first, or the thousands of numbers in a few long lists would get all of the changes.
            if slots := _slots(document):
                shape = luck.choice(list(slots))
                self._change(shape, *luck.choice(slots[shape]), luck)
        return document

    def _change(self, shape: Shape, holder: Any, key: Any, luck: Random) -> None:
        value, roll = holder[key], luck.random()
        if roll < 0.08:
            del holder[key]
        elif roll < 0.2:
            holder[key] = copy.deepcopy(luck.choice(luck.choice((self._odd, self._odd, WHOLE, DECIMAL, TEXT))))
        elif roll < 0.4 and self._seen.get(shape):
            holder[key] = copy.deepcopy(luck.choice(self._seen[shape]))
        elif isinstance(value, dict) and self._keys.get(shape):
            name = luck.choice(list(self._keys[shape]))
            value[name] = copy.deepcopy(luck.choice(self._seen[(*shape, name)]))
        else:
            holder[key] = _alike(value, luck)


def _alike(value: Any, luck: Random) -> Any:
    """Another value of the same type."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int) and luck.random() < 0.8:
        return luck.choice((value + 1, value - 1, value * 2, value // 2, luck.randrange(8), luck.choice(WHOLE)))
    if isinstance(value, int | float):
        return luck.choice(DECIMAL) * luck.choice((1, 1, -1))
    if isinstance(value, str):
        at = luck.randint(0, len(value))
        return luck.choice((value.upper(), value[:at], value[:at] + luck.choice(TEXT) + value[at:], luck.choice(TEXT)))
    if isinstance(value, list) and value:
        more = [copy.deepcopy(item) for item in [luck.choice(value)] * luck.choice((1, 1, 20))]
        same = [_alike(value[0], luck)] * len(value) if isinstance(value[0], int | float) else value[1:]
        return luck.choice((value + more, value[:-1], luck.sample(value, len(value)), same))
    return value


def _slots(document: Any) -> dict[Shape, list[Slot]]:
    found: dict[Shape, list[Slot]] = defaultdict(list)
    for shape, slot in _walk(document, ()):
        found[shape].append(slot)
    return found


def _walk(holder: Any, shape: Shape) -> Iterator[tuple[Shape, Slot]]:
    if isinstance(holder, dict | list):
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            below = (*shape, key if isinstance(key, str) else None)
            yield below, (holder, key)
            yield from _walk(holder[key], below)
