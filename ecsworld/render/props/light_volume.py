"""The voxels' light near the eye, as a 3D texture that props read."""

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer
from ecsworld.gpu.texture import EDITING_UNIT, Texture, blank_texture
from ecsworld.maths import Array
from ecsworld.render.constants import LIGHT_VOLUME
from ecsworld.render.programs import UNITS
from ecsworld.render.props.kernels import LIGHT_VOLUME_CHUNKS
from ecsworld.render.props.wall_owners import WallOwners
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.layout import ALL_FACES, EAST, HEIGHT, MAX_LIGHT, SIZE, SOUTH, UP, Key
from ecsworld.voxel.walls.chunk_walls import TracedWalls

_OPEN = 0x00F0
_CUT = 0x0008
"""Below it are three bits for the walls on a cell's high sides: x, y and z."""
_OPEN_SKY = np.full((HEIGHT, SIZE, SIZE), MAX_LIGHT << 12 | _OPEN, np.uint16)


class LightVolume:
    """Its axes are x, z and y, and it wraps along the first two. Only chunks that props touch are filled in."""

    def __init__(self) -> None:
        self._texture: Texture | None = None
        self._staging = Buffer()
        self._owners = WallOwners()
        self._slots: dict[Key, tuple[Key, ChunkColumn | None]] = {}
        # Until a chunk's light is written, and so always with no voxels, every point has full sky light.
        outdoors = blank_texture(gl.GL_TEXTURE_3D, gl.GL_RGBA4, 1, 1, 1)
        outdoors.sample(gl.GL_NEAREST, gl.GL_NEAREST)
        gl.glTexSubImage3D(
            outdoors.kind, 0, 0, 0, 0, 1, 1, 1, gl.GL_RGBA, gl.GL_UNSIGNED_SHORT_4_4_4_4, _OPEN_SKY.ctypes.data
        )
        outdoors.bind(UNITS["light_volume"])

    def has(self, key: Key) -> bool:
        return self.is_current(key, None)

    def is_current(self, key: Key, light: ChunkColumn | None) -> bool:
        """While a chunk is being relit, its old light counts as current."""
        held = self._slots.get((key[0] % LIGHT_VOLUME_CHUNKS, key[1] % LIGHT_VOLUME_CHUNKS))
        return held is not None and held[0] == key and (light is None or held[1] is light)

    def write(
        self,
        key: Key,
        light: ChunkColumn | None,
        blocks: ChunkColumn | None,
        light_flags: Array,
        walls: TracedWalls | None = None,
    ) -> None:
        if self._texture is None:
            self._texture = blank_texture(gl.GL_TEXTURE_3D, gl.GL_RGBA4, *(LIGHT_VOLUME,) * 3)
            self._texture.sample(gl.GL_LINEAR, gl.GL_LINEAR, gl.GL_REPEAT)
            self._texture.bind(UNITS["light_volume"])
        cells = _OPEN_SKY
        if light is not None and blocks is not None:
            levels = light.dense().astype(np.uint16) << 8
            is_open = (light_flags & ALL_FACES != ALL_FACES).take(blocks.dense()) | (levels != 0)
            cells = levels | is_open * np.uint16(_OPEN)
            if walls is not None:
                _add_walls(cells, walls)
        slot = key[0] % LIGHT_VOLUME_CHUNKS, key[1] % LIGHT_VOLUME_CHUNKS
        self._owners.write(slot, walls)
        self._texture.bind(EDITING_UNIT)
        # A copy from a buffer is only queued. A write from memory may wait for each draw that reads the texture.
        self._staging.replace(cells)
        gl.glBindBuffer(gl.GL_PIXEL_UNPACK_BUFFER, self._staging.id)
        gl.glTexSubImage3D(
            self._texture.kind, 0, slot[0] * SIZE, slot[1] * SIZE, 0, SIZE, SIZE, HEIGHT,
            gl.GL_RGBA, gl.GL_UNSIGNED_SHORT_4_4_4_4, None,
        )  # fmt: skip
        gl.glBindBuffer(gl.GL_PIXEL_UNPACK_BUFFER, 0)
        self._slots[slot] = key, light


def _add_walls(cells: Array, walls: TracedWalls) -> None:
    bits = (walls.brick_numbers[:, 1:-1, 1:-1] != 0) * np.uint8(_CUT)
    for axis, face in enumerate((EAST, UP, SOUTH)):
        bits |= (walls.closed[:, 1:-1, 1:-1] >> face & 1) << axis
    low, high = max(walls.bottom, 0), min(walls.bottom + len(bits), HEIGHT)
    cells[low:high] |= bits[low - walls.bottom : high - walls.bottom]
