"""Draws the tiles.

The far land has a picture and a near plane of its own. With the scene's, one step of depth at 4 km would be 9.5 blocks.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, UniformBlock, VertexArray
from ecsworld.gpu.device import is_software
from ecsworld.gpu.program import Program
from ecsworld.gpu.state import set_state
from ecsworld.gpu.target import Target
from ecsworld.gpu.texture import BufferTexture, blank_texture
from ecsworld.horizon.block_colors import BlockColors
from ecsworld.horizon.queue import HorizonQueue
from ecsworld.horizon.tables import TileTables
from ecsworld.maths import Array, Vec3
from ecsworld.paths import SHADERS
from ecsworld.render.chunks.quad_ranges import quad_ranges, submit_in_parts
from ecsworld.render.constants import SKY_SIDES
from ecsworld.render.depth_bias import DepthBias, biased_depth, set_depth_bias
from ecsworld.render.frame import FrameUniforms
from ecsworld.render.graphics import Graphics
from ecsworld.render.programs import UNITS, Programs
from ecsworld.render.targets import Targets
from ecsworld.voxel.horizon.colors import TOP
from ecsworld.voxel.horizon.culling import BLOCKS, CUT, SLOPES, WATER, WHOLE, TileDraws
from ecsworld.voxel.horizon.tile import PATCH_CELLS
from ecsworld.voxel.layout import MAX_RADIUS, SIZE

NEAR_SHARE = 0.1
"""The far land's near plane, as a share of where the chunks begin to fade."""
_PROGRAMS = {BLOCKS: "far_blocks", SLOPES: "far_slopes", WATER: "far_water"}


class HorizonPass:
    def __init__(
        self,
        tables: TileTables,
        programs: Programs,
        targets: Targets,
        graphics: Graphics,
        frame: FrameUniforms,
        blocks: BlockIds,
        colors: BlockColors,
    ) -> None:
        self._tables, self._programs, self._targets, self._graphics = tables, programs, targets, graphics
        self._frame, self._colors, self._water = frame, colors, blocks.id("water")
        self._ranges = quad_ranges(tables.arena)
        self._records, self._patches = BufferTexture(), BufferTexture(ints=True)
        self._grids: dict[int, tuple[VertexArray, Buffer, int]] = {}
        self._mask = blank_texture(gl.GL_TEXTURE_2D, gl.GL_RGBA8, 2 * MAX_RADIUS + 3, 2 * MAX_RADIUS + 3)
        self._mask.sample(gl.GL_NEAREST, gl.GL_NEAREST)
        self._picture: Target | None = None
        self._picture_for: Target | None = None
        self._software = is_software()
        self._far_frame = UniformBlock(SHADERS / "frame.glsl")

    def draw_far(self, queue: HorizonQueue, distance: int) -> None:
        """Before the scene is drawn, since it borrows that target for its samples."""
        scene, fine, picture = self._targets.scene, self._graphics.level.fine, self._fitted_picture()
        (scene if fine else picture).bind()
        set_state(depth="write", cull=True, srgb=False)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
        gl.glEnable(gl.GL_DEPTH_CLAMP)
        self._draw(queue.far, queue.progress, (self._near, queue.inner, distance, 0), None)
        gl.glDisable(gl.GL_DEPTH_CLAMP)
        if queue.props is not None:
            with self._as_far(self._near), biased_depth(clamp=False):
                queue.props.draw_in_picture()
        if fine:
            scene.copy_to(picture, depth=True)

    def draw_depth(self, queue: HorizonQueue) -> None:
        """Starts the scene with the far picture's depth, if anything will use it."""
        if self._graphics.level.fine or self._targets.needs_far_depth or queue.crosses_clouds:
            set_state(depth="write")
            self._fitted_picture().depth.bind(UNITS["scene_depth"])
            self._programs.use("far_depth").set("far_near", self._near)
            gl.glColorMask(False, False, False, False)
            self._targets.draw_generated()
            gl.glColorMask(True, True, True, True)
            set_state(depth="write", cull=True)

    def draw_over_clouds(self, queue: HorizonQueue) -> None:
        if queue.props is not None and queue.props.has_some_over_clouds:
            with self._as_far(self._frame["screen"].item(2)), biased_depth(clamp=False):
                queue.props.draw_over_clouds()

    def draw_stand_ins(self, queue: HorizonQueue, eye: Vec3) -> None:
        """Among the solid things of the scene, over the chunks that are missing."""
        if queue.missing is None:
            return
        self._mask.write(0, 0, (queue.missing * np.uint8(255)).repeat(4).reshape(*queue.missing.shape, 4))
        corner = queue.missing_from[0] * SIZE - eye.x, queue.missing_from[1] * SIZE - eye.z
        set_state(depth="write", cull=True, srgb=False)
        set_depth_bias(DepthBias.BLOCKS)
        ranges = self._frame["screen"].item(2), 0, self._frame["fog"].item(1), 1
        self._draw(queue.stand_ins, queue.progress, ranges, corner)
        set_state(depth="write", cull=True)
        set_depth_bias(DepthBias.PROPS)

    def draw_under(self) -> None:
        """Blends the far land under the scene, as the sky is."""
        set_state(depth="test", blend="under")
        gl.glEnable(gl.GL_DEPTH_CLAMP)
        self._fitted_picture().color.bind(UNITS["scene_color"])
        self._programs.use("far_backdrop").set("scene_near", self._frame["screen"].item(2))
        # Its water mirrors it by the depth that draw_depth has bound.
        with self._as_far(self._near) if self._graphics.level.fine else nullcontext():
            self._targets.draw_generated(6 * SKY_SIDES)
        gl.glDisable(gl.GL_DEPTH_CLAMP)

    def close(self) -> None:
        for each in (self._ranges, self._records, self._patches, self._mask, self._far_frame, self._picture):
            if each is not None:
                each.delete()
        for vertices, buffer, _ in self._grids.values():
            vertices.delete()
            buffer.delete()

    @property
    def _near(self) -> float:
        """A camera's own near plane may be further still."""
        return float(max(NEAR_SHARE * self._frame["fog"].item(0), self._frame["screen"].item(2)))

    @contextmanager
    def _as_far(self, near: float) -> Iterator[None]:
        """Binds a copy of the Frame with another near plane, in which props are their far copies."""
        frame = self._far_frame
        frame.copy_from(self._frame)
        frame["view_projection"][2, 3] = frame["view_projection"][3, 3] - 2 * near
        frame["screen"][2], frame["far_land"][1] = near, 1
        frame.upload()
        frame.bind(UNITS["Frame"])
        try:
            yield
        finally:
            self._frame.bind(UNITS["Frame"])

    def _draw(
        self, draws: TileDraws, progress: float, ranges: tuple[float, ...], mask_corner: tuple[float, float] | None
    ) -> None:
        self._records.fill(draws.records)
        self._records.bind(UNITS["tiles"])
        self._tables.atlas.bind(UNITS["tile_atlas"])
        self._tables.arena.texture.bind(UNITS["quads"])
        self._mask.bind(UNITS["source"])
        water = self._colors.current().faces[self._water, TOP].tolist()
        for kind, name in _PROGRAMS.items():
            for cut in (WHOLE, CUT):
                if not (total := draws.totals.item(cut, kind)):
                    continue
                program = self._programs.use(f"cut_{name}" if cut or mask_corner else name)
                program.set("ranges", *ranges)
                if cut or mask_corner:
                    program.set("mask_corner", *(mask_corner or (0, 0)))
                    program.set("progress", progress)
                if kind != BLOCKS:
                    program.set("water_color", *water)
                if kind == SLOPES:
                    self._draw_slopes(program, draws.counts[cut, kind, :total])
                else:
                    self._ranges.vertices.bind()
                    submit = partial(submit_in_parts, self._ranges) if self._software else self._ranges.submit
                    submit(draws.counts[cut, kind, :total], draws.bases[cut, kind, :total])
                if self._software:
                    gl.glFlush()  # Its other threads rasterise while this one shades vertices.

    def _draw_slopes(self, program: Program, patches: Array) -> None:
        stride = self._graphics.level.far_stride
        if stride not in self._grids:
            indices = _grid_indices(PATCH_CELLS // stride + 1)
            self._grids[stride] = VertexArray(buffer := Buffer(indices)), buffer, indices.size
        vertices, _, count = self._grids[stride]
        self._patches.fill(patches)
        self._patches.bind(UNITS["instance_rows"])
        program.set_ints("stride", stride)
        vertices.bind()
        gl.glDrawElementsInstanced(gl.GL_TRIANGLES, count, gl.GL_UNSIGNED_SHORT, None, len(patches))

    def _fitted_picture(self) -> Target:
        scene, fine = self._targets.scene, self._graphics.level.fine
        if self._picture is None or self._picture_for is not scene:
            if self._picture is not None:
                self._picture.delete()
            color_format = gl.GL_RGBA16F if fine else gl.GL_SRGB8_ALPHA8
            self._picture, self._picture_for = Target(scene.width, scene.height, color_format, True), scene
        return self._picture


def _grid_indices(cells: int) -> Array:
    """Two triangles a cell. The first row and column are the skirt."""
    corners = np.add.outer(np.arange(cells) * (cells + 1), np.arange(cells))
    return np.add.outer(corners, (0, cells + 1, 1, 1, cells + 1, cells + 2)).astype(np.uint16)
