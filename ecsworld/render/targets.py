"""The framebuffers that a frame is drawn into, window or not."""

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import VertexArray
from ecsworld.gpu.device import is_software
from ecsworld.gpu.target import Target

_SAMPLES = {"low": 0, "medium": 2, "high": 4}


class Targets:
    def __init__(self) -> None:
        self._automatic = "low" if is_software() else "high"
        self._no_attributes = VertexArray()
        self._made_for = (0, 0, "")
        self._all: list[Target] = []

    @property
    def quality(self) -> str:
        return self._made_for[2]

    @property
    def scene(self) -> Target:
        return self._all[0]

    @property
    def output(self) -> Target:
        """The finished picture. It is the scene itself when that needs no resolving."""
        return self._all[-1]

    def fit(self, width: int, height: int, quality: str) -> None:
        wanted = width, height, self._automatic if quality == "auto" else quality
        if wanted != self._made_for:
            for target in self._all:
                target.delete()
            samples = _SAMPLES[wanted[2]]
            self._all = [Target(width, height, samples), Target(width, height)] if samples else [Target(width, height)]
            self._made_for = wanted

    def resolve(self) -> None:
        if self.scene is not self.output:
            self.scene.copy_to(self.output.id)

    def draw_generated(self, vertices: int) -> None:
        """Draws triangles that the vertex shader makes from gl_VertexID alone."""
        self._no_attributes.bind()
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, vertices)
