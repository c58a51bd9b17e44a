"""Finds the parts of a large table in which rows are flagged, so that a kernel can skip the rest."""

import numpy as np

from ecsworld.maths import Array

PAGE = 4096
"""Rows. A kernel looks at this many in about the time that it takes to call it."""


def flagged_pages(flags: Array) -> Array:
    """Whether each page has a flag that is not zero. A flag is one byte."""
    found: Array = np.maximum.reduceat(flags.view(np.uint8), np.arange(0, len(flags), PAGE)) != 0
    return found


def later_than(version: int, stamps: Array, page_stamps: Array, end: int) -> Array:
    """A mask of the rows before end whose stamp is later. No stamp in a page is later than that page's."""
    if end <= PAGE:
        return stamps[:end] > version
    later = np.zeros(end, bool)
    for first, stop in page_runs(page_stamps[: (end - 1) // PAGE + 1] > version, end):
        later[first:stop] = stamps[first:stop] > version
    return later


def page_runs(pages: Array, end: int) -> list[tuple[int, int]]:
    """The first row and the end of each run of flagged pages, in a table that ends at that row."""
    return [(first * PAGE, min(stop * PAGE, end)) for first, stop in runs_of(np.flatnonzero(pages))]


def runs_of(numbers: Array) -> list[tuple[int, int]]:
    """The first and the end of each run of consecutive numbers."""
    runs: list[tuple[int, int]] = []
    for number in numbers.tolist():
        runs.append((runs.pop()[0] if runs and runs[-1][1] == number else number, number + 1))
    return runs
