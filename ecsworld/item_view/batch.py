"""Items that are uploaded together, and drawn with one call for each mesh."""

import numpy as np

from ecsworld.blocks.voxels import Voxels
from ecsworld.ecs.world import World
from ecsworld.gpu import gl
from ecsworld.gpu.program import Program
from ecsworld.gpu.texture import BufferTexture
from ecsworld.maths import Array, Vec3
from ecsworld.render.programs import UNITS
from ecsworld.voxel.layout import MAX_LIGHT, OPEN_SKY
from ecsworld.voxel.storage.sampling import sample
from ecsworld.voxel.storage.store import VoxelStore

UNLIT = -1


def light_at(world: World, places: Array, last: Array) -> Array:
    """Sky light << 4 | block light. What is in a chunk that is being relit keeps its last, unless UNLIT."""
    if (store := world.try_resource(VoxelStore)) is None:
        return np.full(len(places), OPEN_SKY)
    found = sample(store.light, places, UNLIT, OPEN_SKY)
    found = np.where(found == UNLIT, last, found)
    if (unlit := found == UNLIT).any():
        # All take the light at one of them, so that at most one chunk is lit here.
        place = places[unlit][0]
        is_loaded = store.around((int(place[0] // 16), int(place[2] // 16))) is not None
        sky, flame = world.resource(Voxels).light(place) if is_loaded else (MAX_LIGHT, 0)
        found[unlit] = sky << 4 | flame
    return found


class ItemBatch:
    def __init__(self) -> None:
        self._texture = BufferTexture()
        self._origin = Vec3()
        """Places count from it, so 32 bits hold them."""
        self.runs: list[list[int]] = []
        """For each call: the first instance, how many, the first vertex and how many."""

    def fill(self, places: Array, seeds: Array, light: Array, copies: Array, afloat: Array, meshes: Array) -> None:
        """meshes holds the first vertex of each, and how many."""
        self.runs = []
        if not len(places):
            return
        self._origin = Vec3(*places[0])
        keys = meshes[:, 0] << 32 | meshes[:, 1]
        order = keys.argsort(kind="stable")
        counts = copies[order]
        each = order.repeat(counts)
        rows = np.empty((len(each), 8), np.float32)
        rows[:, :3], rows[:, 3], rows[:, 7] = (places - places[0])[each], seeds[each], afloat[each]
        rows[:, 4], rows[:, 5] = (light >> 4)[each] / MAX_LIGHT, (light & 15)[each] / MAX_LIGHT
        rows[:, 6] = np.arange(len(each)) - (counts.cumsum() - counts).repeat(counts)
        self._texture.fill(rows)
        starts = np.flatnonzero(np.diff(keys[each], prepend=-1))
        self.runs = np.column_stack([starts, np.diff(starts, append=len(each)), meshes[each[starts]]]).tolist()

    def draw(self, program: Program, eye: Vec3) -> None:
        if not self.runs:
            return
        self._texture.bind(UNITS["instance_rows"])
        program.set("origin", *(self._origin - eye))
        for instance, instances, vertex, vertices in self.runs:
            program.set_ints("first_instance", instance)
            gl.glDrawArraysInstanced(gl.GL_TRIANGLES, vertex, vertices, instances)

    def delete(self) -> None:
        self._texture.delete()
