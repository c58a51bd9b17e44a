"""Sponge schematics, .schem, as WorldEdit writes them. Versions 1 to 3 are read, and 3 is written.

Minecraft's names cannot tell all of our blocks apart, so Metadata.ecsworld has what each one stands for:

    Blocks    our states: first those of the palette's number 0, then those of number 1, and so on
    Counts    how many of them each number has
    Choices   varints that say which of its number's states each cell is, if any number has several
    Checksum  of the blocks as they were written. If another tool has changed them, all of this is ignored
"""

import gzip
import io
import itertools
import zlib
from collections.abc import Iterator
from urllib.parse import quote, unquote

import nbtlib
import numpy as np

from ecsworld.maths import Array, Cell
from ecsworld.voxel.structures.formats import varints
from ecsworld.voxel.structures.formats.limits import MAX_BLOCKS, FormatError, checked_volume, damaged, no_blocks
from ecsworld.voxel.structures.formats.nbt import BYTE_ARRAY, COMPOUND, INT_ARRAY, NbtCompound
from ecsworld.voxel.structures.formats.palettes import ForeignPalette, not_in_palette, state_from_text, state_text
from ecsworld.voxel.structures.formats.slices import boxes, unreported
from ecsworld.voxel.structures.structure import EMPTY, ForeignBlock, Progress, Structure

VERSION = 3
DATA_VERSION = 3700
"""Minecraft 1.20.4, which has every name that we write. WorldEdit brings them up to date in a later one."""
SIDES = ("Width", "Height", "Length")
_OURS = "ecsworld"
_LARGEST_TABLE = 1 << 21


def read_sponge(root: NbtCompound, progress: Progress) -> Structure:
    if (version := root.optional_integer("Version") or 1) > VERSION:
        raise FormatError(f"It is a Sponge schematic of version {version}, and only 1 to {VERSION} can be read.")
    width, height, length = size = _size(root)
    volume = checked_volume(size)
    nested = root.has("Blocks", COMPOUND)
    if not volume or not (nested or "BlockData" in root or "Palette" in root):
        raise no_blocks()
    holder = root.compound("Blocks") if nested else root
    if "Palette" not in holder:
        raise FormatError("It has no palette, so its blocks have no names. Save it again with WorldEdit.")
    data, entries = holder.array("Data" if nested else "BlockData", BYTE_ARRAY), holder.compound("Palette")
    if len(data) < volume:
        raise damaged("it has fewer blocks than its size needs")
    states = dict(sorted((entries.integer(text), text) for text in entries.names()))
    texts, keys = list(states.values()), _places(varints.decoded(data, volume), list(states))

    palette, cells = ForeignPalette(), np.empty(volume, np.uint16)
    if ours := _ours(root, states, data, volume):
        pairs, counts, choices = ours
        numbering = palette.numbering(len(pairs), lambda key: _our_block(*pairs[key]))
        keys = _chosen(keys, counts, choices)
    else:
        numbering = palette.numbering(len(texts), lambda key: state_from_text(texts[key]))
    at = 0
    for piece in keys:
        cells[at : at + len(piece)] = numbering(piece)
        at += len(piece)
        progress(at / volume)
    box = cells.reshape(height, length, width).transpose(2, 0, 1)
    return Structure("sponge", box, palette.blocks, root.optional_integer("DataVersion"))


def write_sponge(structure: Structure, progress: Progress = unreported) -> bytes:
    """Of a structure whose blocks have Minecraft's names. The same structure gives the same bytes."""
    width, height, length = size = structure.cells.shape
    checked_volume(size)
    states, numbers, choices = _grouped(structure.palette)
    data, chosen = bytearray(), bytearray()
    layers = structure.cells.transpose(1, 2, 0)
    for box in boxes(layers, progress):
        cells = layers[box].ravel()
        data += varints.encoded(numbers.take(cells))
        if choices.any():
            chosen += varints.encoded(choices.take(cells))

    root = {
        "Version": nbtlib.Int(VERSION),
        "DataVersion": nbtlib.Int(structure.data_version or DATA_VERSION),
        **{name: nbtlib.Short.from_unsigned(side) for name, side in zip(SIDES, size, strict=True)},
        "Offset": nbtlib.IntArray([0, 0, 0]),
        "Blocks": nbtlib.Compound(
            Palette=nbtlib.Compound({text: nbtlib.Int(number) for number, text in enumerate(states)}),
            Data=_byte_array(data),
            BlockEntities=nbtlib.List[nbtlib.Compound](),
        ),
    }
    if any(block.ours for block in structure.palette[1:]):
        # Quoted, since Java does not read all of UTF-8.
        texts = [quote(text, safe="[]=,:") for group in states.values() for text in group]
        ours = nbtlib.Compound(
            Blocks=nbtlib.List[nbtlib.String](texts),
            Counts=nbtlib.IntArray([len(group) for group in states.values()]),
            Choices=_byte_array(chosen),
            Checksum=nbtlib.Long(_checksum((width, height, length), dict(enumerate(states)), data)),
        )
        root["Metadata"] = nbtlib.Compound({_OURS: ours})
    file = io.BytesIO()
    with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packed:
        nbtlib.File({"Schematic": nbtlib.Compound(root)}).write(packed)
    return file.getvalue()


def _size(root: NbtCompound) -> Cell:
    width, height, length = map(root.unsigned, SIDES)
    return width, height, length


def _places(pieces: Iterator[Array], numbers: list[int]) -> Iterator[Array]:
    """Each cell's place among the palette's sorted numbers, which may have gaps."""
    if numbers == list(range(len(numbers))):
        yield from pieces
        return
    known = np.array(numbers, np.int64)
    table = np.searchsorted(known, np.arange(min(numbers[-1] + 1, _LARGEST_TABLE)))
    for piece in pieces:
        places = table.take(piece) if piece.max() < len(table) else np.searchsorted(known, piece)
        if (wrong := known.take(places, mode="clip") != piece).any():
            raise not_in_palette(int(piece[wrong][0]))
        yield places


def _grouped(palette: list[ForeignBlock]) -> tuple[dict[str, dict[str, int]], Array, Array]:
    """Our states for each of Minecraft's, and for each entry of the palette the number of both."""
    blocks = [ForeignBlock("minecraft:air") if number == EMPTY else block for number, block in enumerate(palette)]
    groups: dict[str, dict[str, int]] = {}
    for block in blocks:
        group = groups.setdefault(state_text(block), {})
        group.setdefault(block.ours, len(group))
    # With the largest groups first after air, a cell's two varints take four bytes at most, which can be read back.
    air, *others = groups.items()
    states = dict([air, *sorted(others, key=lambda item: -len(item[1]))])
    places = {text: number for number, text in enumerate(states)}
    numbers = np.array([places[state_text(block)] for block in blocks], np.uint16)
    return states, numbers, np.array([states[state_text(block)][block.ours] for block in blocks], np.uint16)


def _ours(
    root: NbtCompound, states: dict[int, str], data: Array, volume: int
) -> tuple[list[tuple[str, str]], Array, Array | None] | None:
    """Pairs of Minecraft's state and ours, how many pairs each number has, and each cell's choice among those."""
    try:
        ours = root.compound("Metadata").compound(_OURS)
        if ours.integer("Checksum") != _checksum(_size(root), states, data.data):
            return None
        texts, counts, packed = ours.items("Blocks"), ours.array("Counts", INT_ARRAY), ours.array("Choices", BYTE_ARRAY)
        if len(counts) != len(states) or counts.min(initial=1) < 1 or counts.sum() != len(texts):
            return None
        if len(texts) > MAX_BLOCKS + 1 or not all(isinstance(text, str) for text in texts):
            return None
        choices = None
        if len(texts) > len(counts):
            choices = np.concatenate([piece.astype(np.uint16) for piece in varints.decoded(packed, volume)])
    except FormatError:
        return None
    theirs = itertools.chain.from_iterable(map(itertools.repeat, states.values(), counts.tolist()))
    return list(zip(theirs, map(str, texts), strict=True)), counts.astype(np.int64), choices


def _our_block(theirs: str, ours: str) -> ForeignBlock:
    return state_from_text(theirs)._replace(ours=unquote(ours))


def _chosen(pieces: Iterator[Array], counts: Array, choices: Array | None) -> Iterator[Array]:
    if choices is None:
        yield from pieces
        return
    firsts, at = counts.cumsum() - counts, 0
    for piece in pieces:
        if piece.max() >= len(counts):
            raise not_in_palette(int(piece.max()))
        yield firsts.take(piece) + np.minimum(choices[at : at + len(piece)], counts.take(piece) - 1)
        at += len(piece)


def _checksum(size: Cell, states: dict[int, str], data: bytearray | memoryview) -> int:
    header = " ".join([*map(str, size), *(f"{number} {text}" for number, text in states.items())])
    return zlib.crc32(data, zlib.crc32(header.encode()))


def _byte_array(data: bytearray) -> nbtlib.ByteArray:
    return nbtlib.ByteArray(np.frombuffer(data, nbtlib.ByteArray.item_type["big"]))
