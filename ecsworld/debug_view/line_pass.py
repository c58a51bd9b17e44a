"""Draws lines over the scene, dimmed where it hides them."""

from collections.abc import Sequence

import numpy as np

from ecsworld.colors import linear
from ecsworld.debug_view.styles import Lines
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.state import set_state
from ecsworld.render.programs import Programs
from ecsworld.render.targets import Targets

_BASE_HEIGHT = 720
"""Lines widen with a picture that is higher than this."""
_HIDDEN_BRIGHTNESS = 0.5
"""Hidden lines are darker too, or many in one place would add up to look like a visible one."""


class LinePass:
    def __init__(self, programs: Programs, targets: Targets) -> None:
        self._programs, self._targets = programs, targets
        self._buffer, self._vertices = Buffer(), VertexArray()
        self._vertices.read_floats(self._buffer, {0: 3, 1: 3}, per_instance=True)

    def draw(self, batches: Sequence[Lines]) -> None:
        """Later ones lie on top, and all that is visible on all that is hidden."""
        self._targets.scene.bind()
        set_state(depth="test", blend="over")
        program, scale = self._programs.use("debug_line"), max(self._targets.scene.height / _BASE_HEIGHT, 1)
        self._vertices.bind()
        for is_hidden in (True, False):
            gl.glDepthFunc(gl.GL_GREATER if is_hidden else gl.GL_LEQUAL)
            for style, segments in batches:
                brightness, opacity = (_HIDDEN_BRIGHTNESS, style.hidden_opacity) if is_hidden else (1, 1)
                program.set("tint", *np.array(linear(style.color)) * brightness * opacity, opacity)
                program.set("style", style.width * scale / 2, style.reach, style.dashed, style.border * scale / 2)
                self._buffer.replace(segments.astype(np.float32))
                gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(segments))

    def close(self) -> None:
        self._vertices.delete()
        self._buffer.delete()
