"""How a block's state is solid to different things."""

from ecsworld.voxel.block_types.geometry import Bounds
from ecsworld.voxel.block_types.states import BlockState


def is_tall(state: BlockState) -> bool:
    """Whether it stops bodies in the cell above it too, as a fence does."""
    return any(box[4] > 1 for box in state.collision)


def visible_boxes(state: BlockState) -> tuple[Bounds, ...]:
    """What stops rigid bodies, particles and the camera: a fence's wood, and not the space above it."""
    return state.outline if is_tall(state) else state.collision


def is_open_hatch(state: BlockState) -> bool:
    """An open trapdoor carries on the ladder that is under it."""
    return state.type.shape == "trapdoor" and state.properties["open"] == "true"
