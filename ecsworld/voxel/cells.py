"""Arithmetic on cells."""

from collections.abc import Iterable

from ecsworld.maths import Cell


def plus(cell: Cell, offset: Iterable[int], times: int = 1) -> Cell:
    x, y, z = (at + times * step for at, step in zip(cell, offset, strict=True))
    return x, y, z
