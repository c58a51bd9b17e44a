"""Damaged structures, which are read, matched to our blocks, written and read again."""

import copy
import gzip
import io
import json
import zlib
from pathlib import Path
from random import Random
from typing import Any

import nbtlib
import numpy as np
import structure_files as files

from ecsworld import EcsworldError, Region
from ecsworld.voxel.structures.formats.mts import MAGIC
from ecsworld.voxel.structures.formats.reading import read_structure
from ecsworld.voxel.structures.formats.sponge import write_sponge
from ecsworld.voxel.structures.formats.summary import summarize
from ecsworld.voxel.structures.formats.vox import write_vox
from ecsworld.voxel.structures.structure import SUFFIXES, ForeignBlock, Structure
from fuzzing.cases import SMALL, Outcome, is_safe_line, small_files
from fuzzing.mutating import TEXT, WHOLE, damaged, how_many, overwritten

_WRITERS = {"vox": write_vox, "sponge": write_sponge, "litematic": write_sponge, "structure": write_sponge}
_MOST_CELLS_WRITTEN = 200_000
_ODD_TAGS = (
    *(nbtlib.Byte(-1), nbtlib.Long(2**62), nbtlib.Double("nan"), nbtlib.String(""), nbtlib.Compound(), nbtlib.List()),
    *(nbtlib.ByteArray([]), nbtlib.IntArray([1, 2, 3]), nbtlib.LongArray([-1]), nbtlib.List([nbtlib.List()])),
)


class Cases:
    def __init__(self, folder: Path, corpus: Path | None) -> None:
        self.path = folder / "build.schem"
        seeds = [*_built_seeds(), *(path.read_bytes() for path in small_files(corpus, *SUFFIXES))]
        self._seeds = [seed for seed in map(_opened, seeds) if len(seed[1]) <= SMALL]

    def make(self, luck: Random) -> bytes:
        header, body, pack = luck.choice(self._seeds)
        roll = luck.random()
        if roll < 0.15:
            return damaged(header + pack(body), luck)
        if header and roll < 0.5:
            return overwritten(header, luck) + pack(body)
        if pack is files.zipped and roll < 0.6:
            return pack(_with_changed_tags(body, luck))
        return header + pack(luck.choice((damaged, overwritten))(body, luck))

    def check(self, drawn: bool) -> Outcome:
        shares: list[float] = []
        try:
            structure = read_structure(self.path, shares.append)
        except EcsworldError as error:
            assert is_safe_line(error) and self.path.name in str(error)
            # The reader survives it under a cap. With none, so small a file would have taken the memory.
            assert "enough memory" not in str(error)
            return "refused"
        assert shares == sorted(shares) and shares[-1] == 1
        json.dumps(summarize(structure), allow_nan=False)
        cells = structure.cells
        assert all(cells.take(end, axis).any() for axis in range(3) for end in (0, -1))
        if cells.size <= _MOST_CELLS_WRITTEN:
            assert np.unique(cells[cells > 0]).tolist() == list(range(1, len(structure.palette)))
            assert np.array_equal(Region.load(self.path).mask("air"), cells == 0), "A block was dropped."
            self._write_and_read(structure)
        return "loaded"

    def _write_and_read(self, structure: Structure) -> None:
        if write := _WRITERS.get(structure.format):
            (path := self.path.with_name("written")).write_bytes(write(structure))
            again = read_structure(path)
            assert again.cells.shape == structure.cells.shape
            pairs = set(zip(structure.cells.flat, again.cells.flat, strict=True))
            assert all(structure.palette[before] == again.palette[after] for before, after in pairs)


def _built_seeds() -> list[bytes]:
    cells = files.lopsided()
    ours = [ForeignBlock("minecraft:stone", ours=text) for text in ("", "color_ff0000", "stone", "mod:jade[a=b]")]
    variants = files.structure_block(cells)
    variants["palettes"] = nbtlib.List[nbtlib.List]([variants.pop("palette")])
    variants["blocks"][1]["nbt"] = nbtlib.Compound(id=nbtlib.String("chest"))
    roots = (
        files.sponge(cells, version=1, numbers=(5, 0, 200, 20_000)),
        files.schematic(cells, cells) | {"AddBlocks": files.byte_array(range(30))},
        variants,
    )
    written = write_sponge(Structure("sponge", cells.astype(np.uint16), ours))
    return [*files.samples().values(), *(files.zipped(files.nbt(root)) for root in roots), written]


def _opened(data: bytes) -> tuple[bytes, bytes, Any]:
    """What is not compressed, what the rest inflates to, and how to compress that again."""
    if data.startswith(b"\x1f\x8b"):
        return b"", gzip.decompress(data), files.zipped
    if data.startswith(MAGIC):
        for start in range(len(data)):
            try:
                return data[:start], zlib.decompress(data[start:]), zlib.compress
            except zlib.error:
                continue
    return b"", data, bytes


def _with_changed_tags(data: bytes, luck: Random) -> bytes:
    """It is still sound NBT, so the case reaches the format's own checks."""
    root = nbtlib.File.parse(io.BytesIO(data))
    for _ in range(how_many(luck)):
        holder = root
        while holder:
            key = luck.choice(list(holder)) if isinstance(holder, dict) else luck.randrange(len(holder))
            if not isinstance(holder[key], dict | list) or not holder[key] or luck.random() < 0.15:
                _change(holder, key, luck)
                break
            holder = holder[key]
    return files.nbt(root)


def _change(holder: Any, key: Any, luck: Random) -> None:
    tag, roll = holder[key], luck.random()
    if roll < 0.1:
        del holder[key]
    elif roll < 0.25 and isinstance(holder, dict):
        holder[key] = copy.deepcopy(luck.choice(_ODD_TAGS))
    elif roll < 0.4 and isinstance(holder, dict):
        holder[_changed_text(key, luck)] = holder.pop(key)
    elif isinstance(tag, nbtlib.NumericInteger):
        number = luck.choice((tag + 1, tag - 1, -tag, luck.choice(WHOLE)))
        holder[key] = tag.from_unsigned(number & tag.mask)
    elif isinstance(tag, str):
        holder[key] = nbtlib.String(_changed_text(str(tag), luck))
    elif isinstance(tag, nbtlib.Array):
        items = damaged(tag.tobytes(), luck)
        holder[key] = type(tag)(np.frombuffer(items, tag.dtype, len(items) // tag.itemsize))


def _changed_text(text: str, luck: Random) -> str:
    at = luck.randint(0, len(text))
    changed = luck.choice((text.upper(), text[:at], text[:at] + luck.choice((*TEXT, *"[],={:")) + text[at:]))
    return changed.encode(errors="replace").decode()
