"""Draws cracks over a block's own faces."""

import numpy as np

from ecsworld.avatar.item_mesh import ATTRIBUTES, face_triangles, icon_texture
from ecsworld.blocks.ids import BlockIds
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.state import set_state
from ecsworld.items.icons import built_in_icon
from ecsworld.maths import Cell, Vec3
from ecsworld.render.chunks.voxel_pass import VoxelPass
from ecsworld.render.programs import UNITS, Programs
from ecsworld.voxel.block_types.states import BlockState

STAGES = 5


class CrackPass:
    def __init__(self, programs: Programs, blocks: BlockIds, voxels: VoxelPass) -> None:
        self._programs, self._blocks, self._voxels = programs, blocks, voxels
        self._texture = icon_texture([built_in_icon(f"crack_{stage}") for stage in range(STAGES)])
        self._buffer, self._array = Buffer(), VertexArray()
        self._array.read_floats(self._buffer, ATTRIBUTES)
        self._made_for: object = None

    def draw(self, cell: Cell, state: BlockState, progress: float, eye: Vec3) -> None:
        if not state.faces or state.type.shape == "plant":  # The renderer moves those about.
            return
        if self._made_for != (wanted := (state, self._blocks.version)):
            self._made_for, layers = wanted, self._blocks.layers
            self._buffer.replace(
                np.concatenate([face_triangles(it, (0, 0, 0), layers[it.texture]) for it in state.faces])
            )
        set_state(depth="test", blend="over", cull=True)
        gl.glBlendFunc(gl.GL_DST_COLOR, gl.GL_ONE_MINUS_SRC_ALPHA)
        self._voxels.bind_textures()
        self._texture.bind(UNITS["atlas"])
        self._array.bind()
        program = self._programs.use("cracks")
        program.set("origin", *(Vec3(*cell) + 0.5 - eye))
        program.set("stage", min(int(progress * STAGES), STAGES - 1))
        program.set("over_holes", state.type.draw != "cutout" or state.type.sound == "glass")
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 6 * len(state.faces))

    def close(self) -> None:
        for each in (self._array, self._buffer, self._texture):
            each.delete()
