"""How much a structure file may hold. Each limit is checked before the memory for it is taken."""

import math
from collections.abc import Sequence

from ecsworld.errors import BadValueError

MAX_CELLS = 512 * 256 * 512
"""Of a structure, and of a Region."""
MAX_SIDE = 0xFFFF
"""As long as a Sponge schematic can be."""
MAX_BYTES = 320 << 20
"""Of a file, and of what it inflates to. The largest box takes 256 MiB at four bytes a cell."""
MAX_PLACED = 2 * MAX_CELLS
"""Cells of all parts together, which may overlap."""
MAX_BLOCKS = 0xFFFE
"""Different ones, besides air."""
MAX_STATE_LENGTH = 1000
MAX_PROPERTIES = 32
MAX_DEPTH = 128


class FormatError(BadValueError):
    """What is wrong with a structure file."""


def damaged(cause: str) -> FormatError:
    return FormatError(f"The file is damaged: {cause}.")


def cut_short() -> FormatError:
    return FormatError("The file is cut short, or damaged: it ends before its data does. Copy or download it again.")


def too_many(what: str, limit: int) -> FormatError:
    return FormatError(f"It has too many {what}: {limit:,} is the most.")


def too_deep(what: str) -> FormatError:
    return FormatError(f"Its {what} are nested too deeply: {MAX_DEPTH} levels is the most.")


def no_blocks() -> FormatError:
    return FormatError("It has no blocks: every cell is empty or hidden.")


def checked_volume(size: Sequence[int]) -> int:
    """How many cells a box has, which may be none."""
    box = " x ".join(f"{side:,}" for side in size)
    if min(size) < 0:
        raise damaged(f"its size is {box}")
    if math.prod(size) > MAX_CELLS or max(size) > MAX_SIDE:
        raise FormatError(
            f"It spans {box} blocks, which is too large: {MAX_CELLS:,} is the most, and {MAX_SIDE:,} a side."
            " Save it in parts."
        )
    return math.prod(size)


class Allowance:
    """Counts one kind of thing in a file, and refuses the file once there are too many."""

    def __init__(self, what: str, limit: int) -> None:
        self._what, self._limit = what, limit
        self.left = limit

    def spend(self, count: int) -> None:
        self.left -= count
        if self.left < 0:
            raise too_many(self._what, self._limit)
