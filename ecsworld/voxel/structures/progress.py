"""Shares one report of progress among the steps of a job."""

from ecsworld.voxel.structures.structure import Progress


def unreported(share: float) -> None:
    """The Progress of a job that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    return lambda share: progress(start + share * (end - start))
