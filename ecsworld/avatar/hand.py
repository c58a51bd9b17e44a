"""The first-person hand: what it holds, how it is moving, and its buffers."""

import math
from dataclasses import dataclass

import numpy as np
from pyglm import glm

from ecsworld.avatar.hand_mesh import arm_vertices, block_vertices, icon_vertices
from ecsworld.avatar.item_mesh import ATTRIBUTES, ItemLook, block_look, icon_texture, item_look
from ecsworld.blocks.ids import BlockIds
from ecsworld.ecs.world import World
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.program import Program
from ecsworld.gpu.state import set_state
from ecsworld.items.api import Items
from ecsworld.maths import Vec3, from_degrees
from ecsworld.render.chunks.block_interior import opacity_of
from ecsworld.render.programs import UNITS

FOCAL_LENGTH = 1 / math.tan(math.radians(50) / 2)
"""It has its own field of view."""
_DISTANCE, _BELOW = 1.25, 0.42
_ACROSS = 0.56
"""From the middle of the picture to its right edge."""


@dataclass(slots=True)
class Hand:
    held: str | None = None
    swing: float = 1.0
    """How far through a swing it is, from 0 to 1."""
    lowered: float = 0.0
    """From 1, just after another thing is chosen, down to 0."""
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
    def __init__(self, world: World, blocks: BlockIds) -> None:
        self._world, self._blocks = world, blocks
        self._arm = arm_vertices()
        self._buffer, self._vertices, self._icon = Buffer(), VertexArray(), icon_texture([])
        self._vertices.read_floats(self._buffer, ATTRIBUTES)
        self._made_for: object = None
        self._held, self._draw = 0, "opaque"

    def draw(self, program: Program, name: str, is_item: bool) -> None:
        """The hand is bare for air, and for what a missing plugin has defined."""
        items = self._world.try_resource(Items) if is_item else None
        if (wanted := (name, self._blocks.version, None if items is None else items.version)) != self._made_for:
            self._hold((item_look if is_item else block_look)(self._world, name))
            self._made_for = wanted
        self._vertices.bind()
        self._icon.bind(UNITS["atlas"])
        set_state(depth="write", cull=True)
        program.set("opacity", *opacity_of("opaque"))
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, len(self._arm))
        if self._held:
            set_state(depth="write", blend="over" if self._draw == "blended" else None, cull=True)
            program.set("opacity", *opacity_of(self._draw))
            gl.glDrawArrays(gl.GL_TRIANGLES, len(self._arm), self._held)

    def _hold(self, look: ItemLook) -> None:
        held = self._arm[:0]
        if look.block is not None:
            held, self._draw = block_vertices(look.block, self._blocks.layers), look.block.type.draw
        elif look.icon is not None:
            self._icon.delete()
            held, self._draw, self._icon = (
                icon_vertices(look.icon, look.has_handle),
                "cutout",
                icon_texture([look.icon]),
            )
        self._buffer.replace(np.concatenate([self._arm, held]))
        self._held = len(held)
