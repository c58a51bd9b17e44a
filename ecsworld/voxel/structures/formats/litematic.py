"""Litematica's .litematic: named regions, each with a palette and tightly packed indices."""

import math
from typing import Any, NamedTuple

import numpy as np

from ecsworld.maths import Array
from ecsworld.voxel.structures.formats.limits import MAX_PLACED, checked_volume, damaged, no_blocks, too_many
from ecsworld.voxel.structures.formats.nbt import LONG_ARRAY, NbtCompound
from ecsworld.voxel.structures.formats.palettes import ForeignPalette, Numbering
from ecsworld.voxel.structures.formats.slices import boxes, part, slices
from ecsworld.voxel.structures.structure import EMPTY, Progress, Structure

MAX_REGIONS = 10_000
_WORD = 64
_LEAST_BITS = 2


class _Region(NamedTuple):
    tags: NbtCompound
    low: list[int]
    size: list[int]


def read_litematic(root: NbtCompound, progress: Progress) -> Structure:
    listed = root.compound("Regions")
    if len(listed.names()) > MAX_REGIONS:
        raise too_many("regions", MAX_REGIONS)
    regions = [_region(listed.compound(name)) for name in listed.names()]
    regions = [region for region in regions if checked_volume(region.size)]
    if not regions:
        raise no_blocks()
    low = [min(region.low[axis] for region in regions) for axis in range(3)]
    size = [max(region.low[axis] + region.size[axis] for region in regions) - low[axis] for axis in range(3)]
    checked_volume(size)
    if (total := sum(math.prod(region.size) for region in regions)) > MAX_PLACED:
        raise too_many("cells in all its regions together", MAX_PLACED)
    contents = [_contents(region) for region in regions]

    # In the file's order of y, z, x.
    palette, cells, done = ForeignPalette(), np.zeros((size[1], size[2], size[0]), np.uint16), 0
    for region, (states, words) in zip(regions, contents, strict=True):
        x, y, z = (slice(at - start, at - start + n) for at, start, n in zip(region.low, low, region.size, strict=True))
        end = done + math.prod(region.size)
        step = part(progress, done / total, end / total)
        _fill(cells[y, z, x], palette.numbering_of_tags(states), words, _bits(states), step)
        done = end
    return Structure(
        "litematic", cells.transpose(2, 0, 1), palette.blocks, root.optional_integer("MinecraftDataVersion")
    )


def _region(tags: NbtCompound) -> _Region:
    position, size = tags.vector("Position"), tags.vector("Size")
    # A negative size reaches back from the position, which it includes.
    low = [at + side + 1 if side < 0 else at for at, side in zip(position, size, strict=True)]
    return _Region(tags, low, [abs(side) for side in size])


def _contents(region: _Region) -> tuple[list[Any], Array]:
    states, words = region.tags.items("BlockStatePalette"), region.tags.array("BlockStates", LONG_ARRAY)
    if len(words) * _WORD < math.prod(region.size) * _bits(states):
        raise damaged("a region has fewer blocks than its size needs")
    return states, words


def _bits(states: list[Any]) -> int:
    return max(_LEAST_BITS, (len(states) - 1).bit_length())


def _fill(cells: Array, numbering: Numbering, words: Array, bits: int, progress: Progress) -> None:
    """Air leaves what an earlier region has put there."""
    numbers = np.empty(cells.size, np.uint16)
    for piece in slices(cells.size, progress):
        numbers[piece] = numbering(_unpacked(words, bits, piece))
    found = numbers.reshape(cells.shape)
    for box in boxes(cells):
        np.copyto(cells[box], found[box], where=found[box] != EMPTY)


def _unpacked(words: Array, bits: int, piece: slice) -> Array:
    """Numbers of up to 25 bits, packed from each word's low end. One may go on in the next word."""
    first, last = piece.start * bits // _WORD, (piece.stop * bits - 1) // _WORD
    # With the words little-endian they are one stream of bits, and four bytes from any byte hold a whole number.
    stream = np.zeros(last - first + 2, "<u8")
    stream[:-1] = words[first : last + 1]
    windows = np.ndarray((stream.nbytes - 3,), "<u4", stream, strides=(1,))
    start = piece.start * bits - first * _WORD
    offsets = np.arange(start, start + (piece.stop - piece.start) * bits, bits, dtype=np.uint32)
    numbers: Array = windows[offsets >> 3] >> (offsets & 7) & (1 << bits) - 1
    return numbers
