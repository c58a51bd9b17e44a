"""How large an edit may be. Each check comes before any write."""

from ecsworld.errors import BadValueError
from ecsworld.history.boxes import BlockBox
from ecsworld.history.history import MAX_BLOCKS
from ecsworld.maths import WORLD_LIMIT
from ecsworld.voxel.storage.chunks import check_height

MAX_SIDE = 512
MAX_STACK_LENGTH = 2048
MAX_THICKNESS = 16
MAX_COPIED_ENTITIES = 20_000
"""Block entities that one edit may make."""


def require_in_world(box: BlockBox) -> None:
    check_height(box.low[1])
    check_height(box.high[1])
    if max(map(abs, (*box.low, *box.high))) > WORLD_LIMIT:
        raise BadValueError(f"The world ends {WORLD_LIMIT:,.0f} blocks from its middle, and that goes beyond it.")


def require_size(box: BlockBox, blocks: int | None = None, side: int = MAX_SIDE) -> None:
    """blocks is how many it may write, if not all."""
    if max(box.size) > side or (box.volume if blocks is None else blocks) > MAX_BLOCKS:
        raise BadValueError(
            "That box is {:,} x {:,} x {:,} blocks.".format(*box.size)
            + f" One edit takes up to {side:,} a side and {MAX_BLOCKS:,} in all."
        )


def require_editable(box: BlockBox, blocks: int | None = None, side: int = MAX_SIDE) -> None:
    require_in_world(box)
    require_size(box, blocks, side)
