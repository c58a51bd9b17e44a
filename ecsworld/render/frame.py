"""The uniforms that every pass shares."""

from ecsworld.gpu.buffer import UniformBlock
from ecsworld.paths import SHADERS

FOG_START = 0.68
"""Where the world begins to fade, as a fraction of where it ends."""


class FrameUniforms(UniformBlock):
    def __init__(self) -> None:
        super().__init__(SHADERS / "frame.glsl")
        self.no_shadows = UniformBlock(SHADERS / "shadow.glsl")
        """It stands until the shadow system binds its own, so that system can be removed."""
