"""The uniforms that every pass shares."""

from dataclasses import dataclass

import numpy as np

from ecsworld.gpu.buffer import UniformBlock
from ecsworld.gpu.texture import Texture, pair_array_texture
from ecsworld.paths import SHADERS

FOG_START = 0.68
"""Where the world begins to fade, as a fraction of where it ends."""
HAZE = 0.00045


@dataclass(slots=True)
class Haze:
    density: float = HAZE
    """For each block. A far horizon thins it."""
    horizon: int = 0
    """Blocks to where the far land ends, or 0 while there is none."""


@dataclass(slots=True)
class Overcast:
    """Each is from 0, for clear weather, to 1."""

    cover: float = 0.0
    """How far the clouds have closed."""
    gloom: float = 0.0
    """How grey the light and the air are. Above the clouds it is 0."""


@dataclass(slots=True)
class LandShadows:
    """What land_shadow.glsl reads. Only a horizon casts any."""

    maps: Texture | None = None
    center: tuple[int, int] = (0, 0)
    blend: float = 1.0
    """From the maps' older heights to their newer."""
    strength: float = 0.0


class FrameUniforms(UniformBlock):
    def __init__(self) -> None:
        super().__init__(SHADERS / "frame.glsl")
        self.no_shadows = UniformBlock(SHADERS / "cascades.glsl")
        """Bound until the shadow system binds its own, so that drawing works without that system."""
        # It has no cascades, but the shaders divide by these.
        self.no_shadows["widths"], self.no_shadows["map"] = 1, (0, 1, 0, 0)
        self.no_shadows.upload()
        self.no_land_shadows = pair_array_texture(np.zeros((1, 1, 1, 2), np.uint16))
