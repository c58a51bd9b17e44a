"""Long arrays are worked on a slice at a time, which bounds the temporary memory and gives progress to report."""

import math
from collections.abc import Iterator

from ecsworld.maths import Array
from ecsworld.voxel.structures.structure import Progress

SLICE = 1 << 18


def unreported(share: float) -> None:
    """The Progress of work that nobody watches."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The Progress of one step, which takes the whole from start to end."""
    return lambda share: progress(end if share >= 1 else min(end, start + (end - start) * share))


def thinned(progress: Progress) -> Progress:
    """Passes on only steps of a thousandth, and the end."""
    last = 0.0

    def report(share: float) -> None:
        nonlocal last
        if share >= min(last + 0.001, 1):
            last = share
            progress(share)

    return report


def slices(length: int, progress: Progress = unreported, step: int = 0) -> Iterator[slice]:
    step = step or SLICE
    for start in range(0, length, step):
        end = min(start + step, length)
        yield slice(start, end)
        progress(end / length)


def slabs(cells: Array, progress: Progress = unreported) -> Iterator[slice]:
    """Slices of the first axis, with about SLICE cells in each."""
    return slices(len(cells), progress, max(1, SLICE // max(1, math.prod(cells.shape[1:]))))


def boxes(cells: Array, progress: Progress = unreported) -> Iterator[tuple[slice, slice]]:
    """Like slabs, but a plane of more than SLICE cells is cut up too, as that of a wide, flat build must be."""
    for slab in slabs(cells):
        step = part(progress, slab.start / len(cells), slab.stop / len(cells))
        for rows in slabs(cells[slab].swapaxes(0, 1), step):
            yield slab, rows
