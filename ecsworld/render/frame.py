"""The uniforms that every pass shares."""

from ecsworld.gpu.buffer import UniformBlock
from ecsworld.paths import SHADERS


class FrameUniforms(UniformBlock):
    def __init__(self) -> None:
        super().__init__((SHADERS / "frame.glsl").read_text(encoding="utf-8"))
