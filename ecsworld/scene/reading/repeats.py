"""Reads the `repeat` key, which several kinds of table have."""

from ecsworld.files.toml.scanner import KeyPath
from ecsworld.maths import WORLD_LIMIT
from ecsworld.scene.problems import ProblemReport
from ecsworld.scene.reading.tables import RepeatTable
from ecsworld.scene.spec import Coordinates, RepeatSpec


def read_repeat(
    table: RepeatTable | None, position: Coordinates, key: KeyPath, report: ProblemReport
) -> RepeatSpec | None:
    """position is that of the first copy, and key that of the table which repeats."""
    if table is None:
        return None
    start = position if len(position) == 3 else (position[0], 0, position[1])
    for axis, first, count, step in zip("xyz", start, table.count, table.step, strict=True):
        if count > 1 and not step:
            message = f"There are {count:,} along {axis}, but that step is 0, so they would all be in one place."
            report.add((*key, "repeat", "step"), message)
        elif abs(first + (count - 1) * step) > WORLD_LIMIT:
            report.add((*key, "repeat"), f"The last copy would be more than {WORLD_LIMIT:,} blocks from the origin.")
    return RepeatSpec(table.count, table.step)
