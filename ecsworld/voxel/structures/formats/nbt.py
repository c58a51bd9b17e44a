"""Minecraft's NBT, with the limits that nbtlib lacks.

nbtlib reads zeros from a file that is cut short, trusts every length, and makes an object for each tag. So the bytes
are first walked, to check them and to note where each tag lies. nbtlib is then given only the tags that are asked for.
"""

import io
import re
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

import nbtlib
import numpy as np

from ecsworld.errors import truncated
from ecsworld.maths import Array, Cell
from ecsworld.voxel.structures.formats.limits import MAX_DEPTH, Allowance, cut_short, damaged, too_deep

MAX_TAGS = 4_000_000
"""Those in a list of numbers or in a PLAIN_BLOCK do not count, since they are skipped at once."""
MAX_KEPT_TAGS = 500_000
MAX_KEPT_BYTES = 8 << 20
"""Of the names and values that become objects, which are mostly palettes."""

END, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE, BYTE_ARRAY, STRING, LIST, COMPOUND, INT_ARRAY, LONG_ARRAY = range(13)
_WIDTHS = {BYTE: 1, SHORT: 2, INT: 4, LONG: 8, FLOAT: 4, DOUBLE: 8}
_ITEMS: dict[int, np.dtype[Any]] = {BYTE_ARRAY: np.dtype("u1"), INT_ARRAY: np.dtype(">i4"), LONG_ARRAY: np.dtype(">u8")}
_LENGTH = struct.Struct(">I").unpack_from

PLAIN_BLOCK = 36
"""Bytes of {pos: [x, y, z], state: n}, in either order. A structure .nbt has one for nearly every cell."""
_POS, _STATE = rb"\x09\x00\x03pos\x03\x00\x00\x00\x03.{12}", rb"\x03\x00\x05state.{4}"
_PLAIN_BLOCKS = re.compile(rb"(?:%b%b\x00|%b%b\x00)+" % (_POS, _STATE, _STATE, _POS), re.DOTALL)
_TAGS_IN_PLAIN_BLOCK = 6
_LONGEST_RUN = 1 << 14


class _Tag(NamedTuple):
    kind: int
    start: int
    end: int
    inner_tags: int
    children: "dict[str, _Tag]"
    """A compound's."""


class _Walker:
    """Finds where tags end. Reading past the end of the data raises IndexError or struct.error."""

    def __init__(self, data: bytes | bytearray) -> None:
        self.data = data
        self.tags = Allowance("NBT tags", MAX_TAGS)
        self.skipped = 0
        """Tags that were passed over at once."""
        self.kept_tags = Allowance("NBT tags outside its entities", MAX_KEPT_TAGS)
        self.kept_bytes = Allowance("bytes of names and palettes", MAX_KEPT_BYTES)

    def index(self, at: int, depth: int, keep: bool = True) -> tuple[dict[str, _Tag], int]:
        """A compound's tags, and its end. With keep, the compounds in it are indexed too."""
        if depth > MAX_DEPTH:
            raise too_deep("NBT tags")
        data, found = self.data, {}
        while kind := data[at]:
            start = at + 3 + (data[at + 1] << 8 | data[at + 2])
            self.tags.spend(1)
            if keep:
                self.kept_tags.spend(1)
                self.kept_bytes.spend(start - at - 3)
            before = self.skipped - self.tags.left
            if keep and kind == COMPOUND:
                children, end = self.index(start, depth + 1)
            else:
                children, end = {}, self.skip(kind, start, depth + 1)
            name = data[at + 3 : start].decode(errors="replace")
            found[name], at = _Tag(kind, start, end, self.skipped - self.tags.left - before, children), end
        return found, at + 1

    def skip(self, kind: int, at: int, depth: int) -> int:
        data = self.data
        if kind in _WIDTHS:
            return at + _WIDTHS[kind]
        if kind == STRING:
            return at + 2 + (data[at] << 8 | data[at + 1])
        if kind in _ITEMS:
            return int(at + 4 + _LENGTH(data, at)[0] * _ITEMS[kind].itemsize)
        if depth > MAX_DEPTH:
            raise too_deep("NBT tags")
        if kind == LIST:
            return self._skip_list(at, depth)
        if kind != COMPOUND:
            raise damaged(f"it has an NBT tag of the unknown type {kind}")
        spend = self.tags.spend
        while kind := data[at]:
            spend(1)
            at += 3 + (data[at + 1] << 8 | data[at + 2])
            at = at + _WIDTHS[kind] if kind in _WIDTHS else self.skip(kind, at, depth + 1)
        return at + 1

    def plain_blocks(self, at: int, most: int) -> int:
        """How many lie in a row here."""
        run = _PLAIN_BLOCKS.match(self.data, at, at + PLAIN_BLOCK * min(most, _LONGEST_RUN))
        return (run.end() - at) // PLAIN_BLOCK if run else 0

    def _skip_list(self, at: int, depth: int) -> int:
        kind, left = self.data[at], int(_LENGTH(self.data, at + 1)[0])
        at += 5
        if kind in _WIDTHS:
            self.skipped += left
            return at + left * _WIDTHS[kind]
        if left > len(self.data) - at:
            raise cut_short()
        if kind > LONG_ARRAY:
            raise damaged(f"it has an NBT list of the unknown type {kind}")
        # Even if all that follows were plain blocks, this many would be other tags.
        if (others := left - (len(self.data) - at) // PLAIN_BLOCK) > self.tags.left:
            self.tags.spend(others)
        while left:
            self.tags.spend(1)
            run = self.plain_blocks(at, left) if kind == COMPOUND and self.data[at] in (INT, LIST) else 0
            at = at + run * PLAIN_BLOCK if run else self.skip(kind, at, depth + 1)
            left -= run or 1
            self.skipped += run * _TAGS_IN_PLAIN_BLOCK
        return at


class NbtCompound:
    """Each method that reads a tag refuses the file if the tag is missing, or of another type."""

    def __init__(self, walker: _Walker, tags: dict[str, _Tag]) -> None:
        self._walker, self._tags = walker, tags

    @staticmethod
    def root(data: bytes | bytearray) -> "NbtCompound":
        walker = _Walker(data)
        try:
            tags, _ = walker.index(walker.skip(STRING, 1, 0), 1)
        except (IndexError, struct.error):
            raise cut_short() from None
        return NbtCompound(walker, tags)

    def __contains__(self, name: str) -> bool:
        return name in self._tags

    def names(self) -> list[str]:
        return list(self._tags)

    def has(self, name: str, *kinds: int) -> bool:
        return name in self._tags and self._tags[name].kind in kinds

    def compound(self, name: str) -> "NbtCompound":
        return NbtCompound(self._walker, self._tag(name, "a compound", COMPOUND).children)

    def integer(self, name: str) -> int:
        return int(self._parsed(self._tag(name, "a whole number", BYTE, SHORT, INT, LONG)))

    def optional_integer(self, name: str) -> int | None:
        return self.integer(name) if self.has(name, BYTE, SHORT, INT) else None

    def text(self, name: str) -> str:
        return str(self._parsed(self._tag(name, "text", STRING)))

    def unsigned(self, name: str) -> int:
        """NBT has no unsigned short, so a size from 32,768 up is stored as a negative one."""
        return self.integer(name) & 0xFFFF if self.has(name, SHORT) else self.integer(name)

    def vector(self, name: str) -> Cell:
        """Three whole numbers, as a list, an array or a compound."""
        if self.has(name, COMPOUND):
            x, y, z = map(self.compound(name).integer, "xyz")
            return x, y, z
        tag = self._tag(name, "three whole numbers", LIST, INT_ARRAY)
        header = bytes([INT] * (tag.kind == LIST)) + (3).to_bytes(4)
        if not self._walker.data.startswith(header, tag.start):
            raise damaged(f"its tag {name!r} is not three whole numbers")
        x, y, z = struct.unpack_from(">3i", self._walker.data, tag.start + len(header))
        return x, y, z

    def array(self, name: str, kind: int) -> Array:
        """A view of the file's bytes. Bytes and longs are unsigned."""
        tag = self._tag(name, "an array of the right type", kind)
        return np.frombuffer(memoryview(self._walker.data)[tag.start + 4 : tag.end], _ITEMS[kind])

    def items(self, name: str) -> list[Any]:
        """A list, as nbtlib's tags. Those are subclasses of dict, list, str and int."""
        tag = self._tag(name, "a list", LIST)
        self._walker.kept_tags.spend(tag.inner_tags)
        self._walker.kept_bytes.spend(tag.end - tag.start)
        return list(self._parsed(tag))

    def block_entries(self, name: str) -> "Iterator[tuple[Array | NbtCompound, float]]":
        """A list's compounds, each with the share of the list that is done. Plain blocks come as rows of bytes."""
        tag, walker = self._tag(name, "a list", LIST), _Walker(self._walker.data)
        at = tag.start + 5
        if at < tag.end and walker.data[tag.start] != COMPOUND:
            raise damaged(f"its tag {name!r} is not a list of compounds")
        while at < tag.end:
            entry: Array | NbtCompound
            if run := walker.plain_blocks(at, (tag.end - at) // PLAIN_BLOCK):
                entry = np.frombuffer(walker.data, np.uint8, run * PLAIN_BLOCK, at).reshape(run, PLAIN_BLOCK)
                at += run * PLAIN_BLOCK
            else:
                tags, at = walker.index(at, 1, keep=False)
                entry = NbtCompound(walker, tags)
            yield entry, (at - tag.start) / (tag.end - tag.start)

    def _tag(self, name: str, expected: str, *kinds: int) -> _Tag:
        if not self.has(name, *kinds):
            raise damaged(f"its tag {truncated(name, 100)!r} is {f'not {expected}' if name in self else 'missing'}")
        return self._tags[name]

    def _parsed(self, tag: _Tag) -> Any:
        return nbtlib.Base.get_tag(tag.kind).parse(io.BytesIO(self._walker.data[tag.start : tag.end]))
