"""The texture that holds every lamp's shadow map, and the drawing of a map's faces."""

from dataclasses import dataclass

import numpy as np

from ecsworld.ecs.world import World
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import UniformBlock, VertexArray
from ecsworld.gpu.state import set_state
from ecsworld.gpu.target import DepthTarget, LayerTarget
from ecsworld.gpu.texture import blank_texture
from ecsworld.maths import Array, frustum_planes
from ecsworld.paths import SHADERS
from ecsworld.render.chunks.queue import VoxelQueue
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.render.chunks.voxel_pass import VoxelPass
from ecsworld.render.graphics import CASTER_NEAR
from ecsworld.render.programs import UNITS, Programs
from ecsworld.render.props.prop_pass import PropPass
from ecsworld.render.shadows.lamp_casters import CasterList, PropCasters
from ecsworld.voxel.layout import WRAP
from ecsworld.voxel.visibility.culling import MASKED, OPAQUE

FACES = 6
"""Of a cube: +x, +y, +z, then -x, -y, -z."""
BORDER = 4
"""Texels by which a face overlaps the next, so that no filter has to cross an edge."""


@dataclass(frozen=True, slots=True)
class MapView:
    """What a lamp's map shows."""

    origin: Array
    reach: float
    props: PropCasters


class LampAtlas:
    """A layer for each map."""

    def __init__(self, world: World, size: int, layers: int) -> None:
        self._world = world
        self.size = size
        self.scale = size / 2 - BORDER
        """Texels from the middle of a face to 45 degrees."""
        self._maps = blank_texture(gl.GL_TEXTURE_2D_ARRAY, gl.GL_R16F, 3 * size, 2 * size, layers)
        self._depths = blank_texture(gl.GL_TEXTURE_2D, gl.GL_DEPTH_COMPONENT24, 3 * size, 2 * size)
        for texture in (self._maps, self._depths):
            texture.sample(gl.GL_NEAREST, gl.GL_NEAREST)
        self._map_target = LayerTarget(self._maps, 3 * size, 2 * size)
        self._depth_target = DepthTarget(self._depths, 3 * size, 2 * size)
        self._frame = UniformBlock(SHADERS / "frame.glsl")
        self._no_vertices = VertexArray()
        self._voxels, self._props = VoxelQueue(), CasterList()
        self._to_clip = np.array([_to_clip(face, 2 * self.scale / size) for face in range(FACES)])
        self._planes = np.array([frustum_planes(to_clip) for to_clip in self._to_clip])
        # The projection has no far plane. Each map's reach takes its place in culling.
        self._planes[:, 4] = -self._to_clip[:, 3]

    def bind(self) -> None:
        self._maps.bind(UNITS["lamp_maps"])

    def faces_touched(self, boxes: Array, origin: Array) -> Array:
        """For each box, whether it shows in each face of a map that is drawn from origin."""
        sides = self._planes[:, :4, :3].reshape(-1, 3).T
        low, high = boxes[:, :3] - origin, boxes[:, 3:] - origin
        furthest = high @ np.maximum(sides, 0) + low @ np.minimum(sides, 0)
        touched: Array = (furthest >= 0).reshape(-1, FACES, 4).all(axis=2)
        return touched

    def draw(self, layer: int, view: MapView, faces: list[int]) -> None:
        """It leaves a Frame block of its own bound, in which the eye is at the lamp."""
        x, y, z = cell = np.floor(view.origin).astype(np.int64)
        self._frame["eye_block"], self._frame["eye_cell"] = (x % WRAP, y, z % WRAP, 0), (x, y, z, 0)
        self._frame["eye_fraction"][:3] = view.origin - cell
        self._frame.upload()
        self._frame.bind(UNITS["Frame"])
        self._depth_target.bind()
        # Blocks show only their outsides, so a lamp shines out of one that it is in.
        set_state(depth="write", cull=True)
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        self._draw_blocks(view, faces)
        set_state(depth="write")
        self._draw_props(view, faces)

        self._map_target.bind_layer(layer)
        set_state(srgb=False)
        self._depths.bind(UNITS["source"])
        self._world.resource(Programs).use("lamp_map")
        self._no_vertices.bind()
        for face in faces:
            self._select(face)
            gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)

    def delete(self) -> None:
        for thing in (self._map_target, self._depth_target, self._maps, self._depths, self._frame, self._no_vertices):
            thing.delete()
        self._props.texture.delete()

    def _draw_blocks(self, view: MapView, faces: list[int]) -> None:
        if not len(tables := self._world.resource(ChunkTables)):
            return
        voxel_pass, voxels = self._world.resource(VoxelPass), self._voxels
        self._planes[:, 4, 3] = view.reach
        for face in faces:
            self._select(face)
            voxels.fill_casters(tables, tables.live, view.origin, self._planes[face], view.origin, plants=False)
            voxel_pass.draw_list("voxel_lamp_opaque", voxels.draws, OPAQUE, self._to_clip[face])
            voxel_pass.draw_list("voxel_lamp_masked", voxels.draws, MASKED, self._to_clip[face])

    def _draw_props(self, view: MapView, faces: list[int]) -> None:
        casters = view.props
        if not len(casters.rows):
            return
        prop_pass, touched = self._world.resource(PropPass), self.faces_touched(casters.boxes, view.origin)
        for own in {*casters.own.tolist()}:
            for face in faces:
                if (shown := touched[:, face] & (casters.own == own)).any():
                    self._select(face)
                    self._props.fill(casters.rows[shown], casters.keys[shown])
                    prop_pass.draw_for_lamp(self._props.texture, self._props.runs, self._to_clip[face], own)

    def _select(self, face: int) -> None:
        gl.glViewport(face % 3 * self.size, face // 3 * self.size, self.size, self.size)


def _to_clip(face: int, zoom: float) -> Array:
    """From positions relative to the lamp. lamp_shadow in lamps.glsl has the same axes."""
    sign, axes = 1 - 2 * (face // 3), np.identity(4)
    right, up, ahead = -sign * axes[(face + 1) % 3], axes[(face + 2) % 3], sign * axes[face % 3]
    return np.array([right * zoom, up * zoom, ahead - 2 * CASTER_NEAR * axes[3], ahead])
