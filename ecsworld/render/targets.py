"""The framebuffers that a frame is drawn into, with or without a window."""

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import VertexArray
from ecsworld.gpu.target import Target
from ecsworld.render.graphics import Graphics

SAMPLES = 4
BLOOM_LEVELS = 5


class Targets:
    output: Target
    """The finished picture, at the screen's size."""
    scene: Target
    """Where the world is drawn. Unless it is scaled or post-processed, that is the output itself."""
    spare: Target
    """Exists only while there are effects: a copy of the output for them to read."""
    # These exist only if the quality level is fine:
    resolved: Target
    occlusion: Target
    bloom: list[Target]

    def __init__(self) -> None:
        self._no_attributes = VertexArray()
        self.has_effects = self._fine = False
        self.needs_far_depth = False
        """Whether a plugin's pass reads the scene's depth beyond the chunks, or is tested against it."""
        self._made_for: object = None
        self._all: list[Target] = []

    def fit(self, width: int, height: int, graphics: Graphics) -> None:
        wanted = width, height, graphics.level.fine, graphics.scale, self.has_effects
        if wanted == self._made_for:
            return
        while self._all:
            self._all.pop().delete()

        def make(scale: float, color_format: int, depth: bool = False, samples: int = 0) -> Target:
            size = (max(round(side * scale), 1) for side in (width, height))
            self._all.append(Target(next(size), next(size), color_format, depth, samples))
            return self._all[-1]

        scale, fine = graphics.scale, graphics.level.fine
        direct = scale == 1 and not fine and not self.has_effects
        self.scene = self.output = make(1, gl.GL_SRGB8_ALPHA8, depth=True)
        if self.has_effects:
            self.spare = make(1, gl.GL_RGBA8)
        if fine:
            self.scene = make(scale, gl.GL_RGBA16F, True, SAMPLES)
            self.resolved = make(scale, gl.GL_RGBA16F, True)
            self.occlusion = make(scale / 2, gl.GL_RG16F)
            self.bloom = [make(scale / 2 ** (level + 1), gl.GL_R11F_G11F_B10F) for level in range(BLOOM_LEVELS)]
        elif not direct:
            self.scene = make(scale, gl.GL_SRGB8_ALPHA8, True)
        self._made_for, self._fine = wanted, fine

    def bind_output_with_depth(self) -> None:
        """For drawing on the finished picture, behind the world's solid surfaces."""
        if self.scene is not self.output:
            (self.resolved if self._fine else self.scene).copy_depth_to(self.output)
        self.output.bind()

    def draw_generated(self, vertices: int = 3) -> None:
        """Draws triangles that the vertex shader makes from gl_VertexID alone."""
        self._no_attributes.bind()
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, vertices)
