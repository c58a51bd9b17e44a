"""The uniforms that every pass shares."""

from ecsworld.gpu.buffer import UniformBlock
from ecsworld.paths import SHADERS

FOG_START = 0.68
"""Where the world begins to fade, as a fraction of where it ends."""


class FrameUniforms(UniformBlock):
    def __init__(self) -> None:
        super().__init__(SHADERS / "frame.glsl")
        self.no_shadows = UniformBlock(SHADERS / "cascades.glsl")
        """Bound until the shadow system binds its own, so that drawing works without that system."""
        # It has no cascades, but the shaders divide by these.
        self.no_shadows["widths"], self.no_shadows["map"] = 1, (0, 1, 0, 0)
        self.no_shadows.upload()
