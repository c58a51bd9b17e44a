"""The triangles of an item: a block in its own shape, or an icon that is given thickness."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from ecsworld.blocks.ids import BlockIds
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.gpu import gl
from ecsworld.gpu.texture import Texture, array_texture
from ecsworld.items.api import Items
from ecsworld.maths import Array, Cell
from ecsworld.voxel.block_types.showcase import showcase_faces
from ecsworld.voxel.block_types.states import BlockState, Face
from ecsworld.voxel.layout import NORMALS, RIGHTS, SIZE, UPS

ATTRIBUTES = {0: 3, 1: 3, 2: 3, 3: 4}
"""The floats of a vertex: its place, normal, texel and tint. For the texel's layer, see item_surface.glsl."""
CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])
ICON_SIZE = 64
"""Texels along a side, whatever the file's."""
FLAT_VERTICES = 12
"""An icon's front and back come first."""
_THICKNESS = 1 / 16
_LONG = 0.5
"""How closely an icon's texels follow its diagonal, for it to be gripped like a tool."""


class ItemLook(NamedTuple):
    """With neither a block nor an icon, there is nothing to show."""

    block: BlockState | None = None
    icon: Array | None = None
    has_handle: bool = False


def block_look(world: World, name: str) -> ItemLook:
    try:
        state = None if (ids := world.try_resource(BlockIds)) is None else ids.states[ids.id(name or "air")]
    except BadValueError:
        state = None
    return ItemLook(state if state is not None and state.faces and not state.type.placeholder else None)


def item_look(world: World, name: str) -> ItemLook:
    if (items := world.try_resource(Items)) is None or name not in items:
        return block_look(world, name)
    if isinstance(picture := items.picture(name), str):
        return block_look(world, picture)
    icon = _squared(picture)
    down, across = np.nonzero(icon[..., 3])
    is_long = len(down) > 1 and -np.cov(down, across)[0, 1] > _LONG * down.std() * across.std()
    return ItemLook(icon=icon, has_handle=items[name].tool is not None or bool(is_long))


def block_triangles(state: BlockState, layers: Mapping[str, int]) -> Array:
    """As it is shown on its own. The origin is the middle of its cell."""
    return np.concatenate([face_triangles(face, cell, layers[face.texture]) for face, cell in showcase_faces(state)])


def face_triangles(face: Face, cell: Cell, layer: int) -> Array:
    way = face.direction
    uv = np.column_stack([np.take(face.u, CORNERS[:, 0]), np.take(face.v, CORNERS[:, 1])]) / SIZE
    corners = (uv - 0.5) @ (RIGHTS[way], UPS[way]) + np.multiply(NORMALS[way], 0.5 - face.inset / SIZE) + cell
    texels = np.column_stack([uv[:, ::-1] if face.turned else uv * (1, -1) + (0, 1), np.full(6, layer)])
    return quad(corners, np.array(NORMALS[way]), texels, (1, 1, 1, face.glow))


def icon_triangles(icon: Array, layer: int) -> Array:
    """A square of side 1 about the origin, facing +z. Each line of texels that has an edge gets one strip of rim."""
    solid, half = np.pad(icon[::-1, :, 3].T > 0, 1), _THICKNESS / 2
    low, size = [(0.0, 0.0, half), (0.0, 0.0, -half)], [(1.0, 1.0, 0.0)] * 2
    normals = [(0, 0, 1), (0, 0, -1)]
    for axis, way in ((0, 1), (0, -1), (1, 1), (1, -1)):
        exposed = (solid & ~np.roll(solid, -way, axis))[1:-1, 1:-1].swapaxes(0, axis)
        for line in np.flatnonzero(exposed.any(axis=1)).tolist():
            first, last = np.flatnonzero(exposed[line])[[0, -1]].tolist()
            at, start, length = ((line + (way > 0)) / ICON_SIZE, first / ICON_SIZE, (last + 1 - first) / ICON_SIZE)
            low.append((start, at, -half) if axis else (at, start, -half))
            size.append((length, 0, _THICKNESS) if axis else (0, length, _THICKNESS))
            normals.append((0, way, 0) if axis else (way, 0, 0))
    unit = {NORMALS[way]: (CORNERS - 0.5) @ (RIGHTS[way], UPS[way]) + 0.5 for way in range(6)}
    corners = np.array(low)[:, None] + np.array([unit[normal] for normal in normals]) * np.array(size)[:, None]
    corners, facing = corners.reshape(-1, 3), np.repeat(normals, 6, axis=0)
    # A rim shows the texels just inside it.
    uv = (corners[:, :2] - facing[:, :2] * 0.5 / ICON_SIZE) * (1, -1) + (0, 1)
    rest = np.tile((-2 - layer, 1, 1, 1, 0), (len(uv), 1))
    return np.column_stack([corners - (0.5, 0.5, 0), facing, uv, rest]).astype(np.float32)


def icon_texture(icons: Sequence[Array]) -> Texture:
    texture = array_texture([np.array(icons or [np.zeros((ICON_SIZE, ICON_SIZE, 4))], np.uint8)])
    texture.sample(gl.GL_NEAREST, gl.GL_NEAREST)
    return texture


def turned(vertices: Array, matrix: Array) -> Array:
    """A copy. The matrix may scale evenly too."""
    vertices = vertices.copy()
    vertices[:, :3], vertices[:, 3:6] = vertices[:, :3] @ matrix.T, vertices[:, 3:6] @ matrix.T
    return vertices


def quad(corners: Array, normal: Array, texels: Array, tint: tuple[float, ...]) -> Array:
    return np.column_stack([corners, np.tile(normal, (6, 1)), texels, np.tile(tint, (6, 1))]).astype(np.float32)


def _squared(pixels: Array) -> Array:
    """Each texel is either clear or solid."""
    side, image = max(pixels.shape[:2]), Image.fromarray(pixels)
    square = Image.new("RGBA", (side, side))
    square.paste(image, ((side - image.width) // 2, (side - image.height) // 2))
    how = Image.Resampling.BOX if side > ICON_SIZE else Image.Resampling.NEAREST
    icon = np.array(square.resize((ICON_SIZE, ICON_SIZE), how))
    icon[..., 3] = 255 * (icon[..., 3] >= min(128, max(icon[..., 3].max(), 1)))
    return icon
