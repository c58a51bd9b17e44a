"""The state of the shadows that the land casts."""

from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import NamedTuple

from ecsworld.gpu.texture import Texture
from ecsworld.maths import Vec3
from ecsworld.voxel.horizon.shadow_heights import ShadowHeights
from ecsworld.voxel.horizon.tile import TileKey


class ShadowInputs(NamedTuple):
    """What a set of shadows is cast from."""

    light: Vec3
    center: tuple[int, int]
    shown: dict[TileKey, int]
    version: int


@dataclass(slots=True)
class ShadowCasting:
    heights: dict[TileKey, bytes] = field(default_factory=dict)
    """The casting_heights of each tile that is built."""
    version: int = 0
    """Goes up when a tile on screen has been built again."""
    inputs: ShadowInputs | None = None
    """Of the latest job."""
    job: Future[ShadowHeights] | None = None
    latest: ShadowHeights | None = None
    """What the texture holds."""
    is_hurried: bool = False
    """Whether the light has jumped, so that the shadows on screen are plainly wrong."""
    texture: Texture | None = None

    def close(self) -> None:
        if self.texture is not None:
            self.texture.delete()
