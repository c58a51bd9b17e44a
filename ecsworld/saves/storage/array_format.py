"""The saved components of one packed class, as arrays, and the pages that hold them in a world's file."""

import json
import math
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from ecsworld.ecs.packed.field_types import ENTITY, FIELD_TYPES, QUAT, FieldType
from ecsworld.maths import Array
from ecsworld.serialization.value_types import Fields

PAGE_KEYS = 256
"""A page holds the entities whose keys give the same quotient. One that has not changed is not written again."""
MAX_KEY = 10**18
_TYPES = {each.name: each for each in FIELD_TYPES.values()}


class ArrayPage(NamedTuple):
    name: str
    number: int


@dataclass(frozen=True, slots=True, eq=False)
class SavedArrays:
    """Nothing in it is ever altered, so another thread can write it."""

    keys: Array
    """Each row's entity, in ascending order."""
    types: dict[str, FieldType]
    columns: dict[str, Array]
    """An Entity is its key, or if it is negative, the complement of a place in links."""
    links: list[Fields]
    """The encoded references to entities that have no number for a key."""

    def row_of(self, key: int) -> int:
        return int(self.keys.searchsorted(key))

    def fields(self, key: int) -> Fields:
        """One entity's component, encoded as any other."""
        row, fields = self.row_of(key), dict[str, Any]()
        for name, kind in self.types.items():
            value = self.columns[name][row].tolist()
            if kind is ENTITY:
                value = self.link(value)
            fields[name] = {"$dquat" if kind is QUAT else "$dvec3": value} if kind.shape else value
        return fields

    def link(self, value: int) -> Fields:
        """The encoded reference that a value in an Entity column stands for."""
        return self.links[~value] if value < 0 else {"$entity": str(value)}

    def references(self) -> set[str]:
        """The keys of the entities that it points at."""
        numbers = (np.unique(self.columns[name]) for name, kind in self.types.items() if kind is ENTITY)
        found = {str(key) for column in numbers for key in column[column >= 0].tolist()}
        return found | {key for link in self.links if type(key := link.get("$entity")) is str}

    def without(self, keys: Collection[int]) -> Self:
        return self._part(~np.isin(self.keys, list(keys)))

    def same_as(self, other: Self) -> bool:
        if (self.types, self.links) != (other.types, other.links) or not np.array_equal(self.keys, other.keys):
            return False
        return all(np.array_equal(column, other.columns[name]) for name, column in self.columns.items())

    def pages(self) -> Iterator[tuple[int, bytes]]:
        numbers = self.keys // PAGE_KEYS
        for first, end in pairwise([*np.flatnonzero(np.diff(numbers, prepend=-1)).tolist(), len(numbers)]):
            page = self._part(slice(first, end))
            header = {"count": end - first, "fields": {name: it.name for name, it in self.types.items()}}
            parts = [json.dumps(header | {"links": page.links}, separators=(",", ":")).encode(), b"\n"]
            parts += [
                each.astype(each.dtype.newbyteorder("<")).tobytes() for each in (page.keys, *page.columns.values())
            ]
            body = b"".join(parts)
            yield numbers.item(first), zlib.crc32(body).to_bytes(4, "little") + body

    def _part(self, rows: Array | slice) -> Self:
        """Some of the rows, with only the links that they use."""
        columns = {name: column[rows] for name, column in self.columns.items()}
        names = [name for name, kind in self.types.items() if kind is ENTITY] if self.links else []
        places = np.concatenate([self.keys[:0], *(~columns[name] for name in names)])
        used = np.unique(places[places >= 0])
        for name in names:
            columns[name] = np.where(columns[name] < 0, ~used.searchsorted(~columns[name]), columns[name])
        return replace(self, keys=self.keys[rows], columns=columns, links=[self.links[at] for at in used.tolist()])


def read_page(number: object, data: bytes) -> SavedArrays:
    """Raises ValueError if it is damaged."""
    if zlib.crc32(data[4:]).to_bytes(4, "little") != data[:4]:
        raise ValueError("Its checksum is wrong.")
    try:
        line, _, body = data[4:].partition(b"\n")
        header = json.loads(line)
        count, links = header["count"], list(map(dict, header["links"]))
        types = {name: _TYPES[kind] for name, kind in header["fields"].items()}
        columns, at = list[Array](), 0
        for kind in (ENTITY, *types.values()):
            stored = np.frombuffer(body, np.dtype(kind.dtype).newbyteorder("<"), count * math.prod(kind.shape), at)
            columns.append(stored.astype(kind.dtype).reshape(count, *kind.shape))
            at += stored.nbytes
        keys, *values = columns
        in_order = (
            (np.diff(keys) > 0).all() and (keys // PAGE_KEYS == number).all() and 0 < keys[0] <= keys[-1] < MAX_KEY
        )
    except (LookupError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise ValueError("Its header is wrong.") from error
    linked = (it.min() >= -len(links) for it, kind in zip(values, types.values(), strict=True) if kind is ENTITY)
    if at != len(body) or not in_order or not all(linked):
        raise ValueError("Its arrays are wrong.")
    return SavedArrays(keys, types, dict(zip(types, values, strict=True)), links)


def joined(pages: Sequence[SavedArrays]) -> SavedArrays:
    """They must be in order, and have the same types."""
    types, starts = pages[0].types, np.cumsum([0, *(len(page.links) for page in pages)])
    columns = {}
    for name, kind in types.items():
        parts = [page.columns[name] for page in pages]
        if kind is ENTITY:
            parts = [np.where(part < 0, part - start, part) for part, start in zip(parts, starts, strict=False)]
        columns[name] = np.concatenate(parts)
    keys = np.concatenate([page.keys for page in pages])
    return SavedArrays(keys, types, columns, [link for page in pages for link in page.links])
