"""Turns a dense chunk into the two arrays of a ChunkColumn, inside a kernel."""

from ecsworld.jit import routine
from ecsworld.maths import Array
from ecsworld.voxel.layout import SECTIONS, VOLUME


@routine
def pack(cells: Array, palette: Array, table: Array, pages: Array) -> int:
    """Packs flat uint8 cells, looking each up in palette. Returns the number of pages used."""
    used = 0
    for section in range(SECTIONS):
        source = cells[section * VOLUME :]
        first = source[0]
        differences = 0
        for i in range(VOLUME):
            differences |= source[i] ^ first
        if differences == 0:
            table[section] = -1 - palette[first]
            continue
        for i in range(VOLUME):
            pages[used, i] = palette[source[i]]
        table[section] = used
        used += 1
    return used
