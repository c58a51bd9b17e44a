"""What the horizon draws in this frame."""

from ecsworld.horizon.far_props import FarProps
from ecsworld.horizon.tables import SLOTS
from ecsworld.maths import Array
from ecsworld.voxel.horizon.culling import tile_draws


class HorizonQueue:
    def __init__(self) -> None:
        self.visible = False
        self.far = tile_draws(SLOTS)
        self.inner = 0.0
        """Blocks from the eye within which the chunks hide the far land."""
        self.progress = 1.0
        """Of the dissolve between tiles."""
        self.stand_ins = tile_draws(SLOTS)
        self.missing: Array | None = None
        """The chunks that far land stands in for, as DrawnChunks gives them, if there are any."""
        self.missing_from = (0, 0)
        """The chunk at [0, 0] of those."""
        self.props: FarProps | None = None
        self.crosses_clouds = False
        """Whether a large prop in view is higher than the clouds."""
