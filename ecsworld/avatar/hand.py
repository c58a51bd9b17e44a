"""The first-person hand: what it holds, how it is moving, and its buffers."""

import math
from dataclasses import dataclass

import numpy as np
from pyglm import glm

from ecsworld.avatar.hand_mesh import ATTRIBUTES, arm_vertices, block_vertices
from ecsworld.blocks.ids import BlockIds
from ecsworld.errors import BadValueError
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.program import Program
from ecsworld.gpu.state import set_state
from ecsworld.maths import Vec3, from_degrees
from ecsworld.render.chunks.block_interior import opacity_of

FOCAL_LENGTH = 1 / math.tan(math.radians(50) / 2)
"""It has its own field of view."""
_DISTANCE, _BELOW = 1.25, 0.42
_ACROSS = 0.56
"""From the middle of the picture to its right edge."""


@dataclass(slots=True)
class Hand:
    block: str | None = None
    swing: float = 1.0
    """How far through a swing it is, from 0 to 1."""
    lowered: float = 0.0
    """From 1, just after another block is chosen, down to 0."""
    stride: float = 0.0
    """Radians."""
    bob: float = 0.0
    """From 0 at rest to 1 at a walk."""
    levels: tuple[float, float] | None = None
    """Sky and block light, from 0 to 1."""

    def pose(self, aspect: float) -> glm.dmat4:
        """From the fist's space to the camera's."""
        # A swing strikes quickly, and comes back slowly.
        strike, arc = math.sin(math.pi * self.swing**0.6), math.sin(math.tau * self.swing**0.6)
        place = Vec3(_ACROSS * min(aspect, 2.0) * _DISTANCE / FOCAL_LENGTH, -_BELOW, -_DISTANCE)
        place += Vec3(0.018 * math.sin(self.stride), -0.022 * abs(math.cos(self.stride)), 0) * self.bob
        place += Vec3(-0.22 * strike, 0.04 * strike + 0.07 * arc - 0.3 * self.lowered**2, -0.12 * strike)
        return glm.dmat4(glm.translate(place) * glm.mat4_cast(from_degrees(-14 * strike, 4 * strike, 16 * strike)))


class HandMesh:
    def __init__(self, blocks: BlockIds) -> None:
        self._blocks = blocks
        self._arm = arm_vertices()
        self._buffer, self._vertices = Buffer(), VertexArray()
        self._vertices.read_floats(self._buffer, ATTRIBUTES)
        self._made_for: object = None
        self._held, self._draw = 0, "opaque"

    def draw(self, program: Program, block: str | None) -> None:
        if self._made_for != (block, self._blocks.version):
            self._hold(block)
        self._vertices.bind()
        set_state(depth="write", cull=True)
        program.set("opacity", *opacity_of("opaque"))
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, len(self._arm))
        if self._held:
            set_state(depth="write", blend="over" if self._draw == "blended" else None, cull=True)
            program.set("opacity", *opacity_of(self._draw))
            gl.glDrawArrays(gl.GL_TRIANGLES, len(self._arm), self._held)

    def _hold(self, block: str | None) -> None:
        """The hand is bare for air, and for a block whose plugin is missing."""
        try:
            state = self._blocks.states[self._blocks.id(block or "air")]
        except BadValueError:
            state = None
        held = self._arm[:0]
        if state is not None and state.faces and not state.type.placeholder:
            held, self._draw = block_vertices(state, self._blocks.layers), state.type.draw
        self._buffer.replace(np.concatenate([self._arm, held]))
        self._held, self._made_for = len(held), (block, self._blocks.version)
