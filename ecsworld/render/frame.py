"""The uniforms that every pass shares."""

from dataclasses import dataclass

from ecsworld.gpu.buffer import UniformBlock
from ecsworld.paths import SHADERS

FOG_START = 0.68
"""Where the world begins to fade, as a fraction of where it ends."""
HAZE = 0.00045


@dataclass(slots=True)
class Haze:
    density: float = HAZE
    """For each block. A far horizon thins it."""


class FrameUniforms(UniformBlock):
    def __init__(self) -> None:
        super().__init__(SHADERS / "frame.glsl")
        self.no_shadows = UniformBlock(SHADERS / "cascades.glsl")
        """Bound until the shadow system binds its own, so that drawing works without that system."""
        # It has no cascades, but the shaders divide by these.
        self.no_shadows["widths"], self.no_shadows["map"] = 1, (0, 1, 0, 0)
        self.no_shadows.upload()
