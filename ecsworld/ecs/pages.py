"""Finds the parts of a large table in which rows are flagged, so that a kernel can skip the rest."""

import numpy as np

from ecsworld.maths import Array

PAGE = 4096
"""Rows. A kernel looks at this many in about the time that it takes to call it."""


def flagged_pages(flags: Array) -> Array:
    """Whether each page has a flag that is not zero. A flag is one byte."""
    found: Array = np.maximum.reduceat(flags.view(np.uint8), np.arange(0, len(flags), PAGE)) != 0
    return found


def page_runs(pages: Array, end: int) -> list[tuple[int, int]]:
    """The first row and the end of each run of flagged pages, in a table that ends at that row."""
    return [(first * PAGE, min(stop * PAGE, end)) for first, stop in runs_of(np.flatnonzero(pages))]


def runs_of(numbers: Array) -> list[tuple[int, int]]:
    """The first and the end of each run of consecutive numbers."""
    runs: list[tuple[int, int]] = []
    for number in numbers.tolist():
        runs.append((runs.pop()[0] if runs and runs[-1][1] == number else number, number + 1))
    return runs
