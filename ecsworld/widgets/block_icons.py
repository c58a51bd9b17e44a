"""Icons of blocks for the hotbar and Images, rasterized from the faces that the mesher uses."""

import functools
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from PIL import Image

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.items.api import Items
from ecsworld.maths import Array, Cell
from ecsworld.theme import WHITE
from ecsworld.ui.canvas import Canvas
from ecsworld.voxel.block_types.showcase import showcase_faces
from ecsworld.voxel.block_types.states import BlockState, placeholder_state
from ecsworld.voxel.layout import EAST, NORMALS, RIGHTS, SIZE, SOUTH, UP, UPS

ICON_SIZE = 20
_MAX_PIXELS = 512
_SHADE = {UP: 1.0, SOUTH: 0.82, EAST: 0.64}
_VIEWS = {
    "isometric": np.array([[0.45, 0.0, -0.45], [0.225, -0.545, 0.225], [0.545, 0.45, 0.545]]),
    "oblique": np.array([[0.92, 0.0, -0.39], [0.12, -0.95, 0.285], [0.37, 0.31, 0.875]]),
    "front": np.diag([1.0, -1.0, 1.0]),
}
"""The rows give how far right, how far down and how near a point is. An icon is 1 wide."""
_VIEW_OF_SHAPE = dict.fromkeys(("plant", "pane", "door", "ladder"), "front")
_VIEW_OF_SHAPE |= dict.fromkeys(("fence", "gate", "wall", "sign"), "oblique")
_THIN_WIDTH = 6 / 7
_MAX_ZOOM = 1.8
"""For a small block, such as a torch."""
_DARK, _RIM = 72, (190, 200, 220, 90)
"""An icon darker than this gets a pale rim, or it would be lost on a dark panel."""
_DEPTH_STEPS = 4096
"""In a block. Depths are sorted as 16-bit numbers, which is the quickest."""


class BlockIcons:
    """An unknown name gets the placeholder's icon."""

    def __init__(self, blocks: BlockIds, textures: BlockTextures) -> None:
        self._blocks, self._textures = blocks, textures
        self._made: dict[tuple[str, int], Hashable] = {}

    @property
    def version(self) -> Hashable:
        return self._blocks.version, self._textures.version

    def state(self, name: str) -> BlockState:
        try:
            return self._blocks.states[self._blocks.id(name)]
        except BadValueError:
            return placeholder_state(str(name), {})

    def title(self, name: str) -> str:
        kind = self.state(name).type
        if kind.placeholder:
            return f"{kind.name} (missing)"
        words = kind.name.rpartition(":")[2].replace("_", " ")
        return words[:1].upper() + words[1:]

    def is_made(self, canvas: Canvas, name: str, side: int) -> bool:
        """Whether it has been painted at that size, and so is quick to paint again."""
        return self._made.get((name, side * canvas.unit)) == self.version

    def paint(self, canvas: Canvas, x: float, y: float, name: str, side: int = ICON_SIZE) -> None:
        self._made[name, side * canvas.unit] = self.version
        size = min(side * canvas.unit, _MAX_PIXELS)

        def make() -> Array:
            return block_icon(self.state(name), self._textures, size)

        canvas.image(x, y, side, side, ("block", name, size), make, WHITE, self.version)


def icons_version(world: World) -> Hashable:
    """Whatever shows a block or an item is painted again when this changes."""
    blocks = None if world.try_resource(BlockIds) is None else world.resource(BlockIcons).version
    return blocks, None if (items := world.try_resource(Items)) is None else items.version


def block_icon(state: BlockState, textures: BlockTextures, size: int) -> Array:
    # A large icon has smooth edges with fewer samples, and a palette of them would stall a frame.
    oversample = 3 if size <= 30 else 2 if size <= 64 else 1
    side, view = size * oversample, _VIEW_OF_SHAPE.get(state.type.shape, "isometric")
    shades = {SOUTH: 1.0} if view == "front" else _SHADE
    quads, texels = [], []
    for face, cell in showcase_faces(state):
        if face.direction in shades:
            texture = _downsampled(side // 2, textures.pixels(face.texture))
            quads.append(_Quad(face.direction, face.u, face.v, face.inset, cell, face.turned, len(texture)))
            shade = 1.0 if face.glow else shades[face.direction]
            texels.append(texture.reshape(-1, 4) * np.array((shade, shade, shade, 1), np.float32))
    if not quads:
        return np.zeros((size, size, 4), np.uint8)
    colors = np.concatenate(texels).astype(np.uint8)
    if state.type.draw != "blended":
        colors[:, 3] = 255 * (colors[:, 3] >= (0 if state.type.draw == "opaque" else 128))
    at, texel = _rasterized(tuple(quads), view, side)
    if not (shows := colors[:, 3] > 0).all():
        kept = shows[texel]
        at, texel = at[kept], texel[kept]
    pixels = np.zeros(side * side, np.uint32)
    pixels[at] = colors.view(np.uint32).ravel()[texel]  # The last for a pixel is the nearest.
    icon = Image.fromarray(pixels.view(np.uint8).reshape(side, side, 4))
    icon = icon.reduce(oversample) if oversample > 1 else icon
    sample = colors[texel[:: len(texel) // 200 + 1], :3]
    return np.asarray(_with_rim(icon) if len(sample) and sample.max(axis=1).mean() < _DARK else icon)


def _with_rim(icon: Image.Image) -> Image.Image:
    covered, width = np.asarray(icon)[..., 3] > 64, 1 + icon.width // 80
    padded, steps = np.pad(covered, width), (slice(0, -2 * width), slice(width, -width), slice(2 * width, None))
    around = np.logical_or.reduce([padded[rows, columns] for rows in steps for columns in steps]) & ~covered
    rim = np.zeros((*around.shape, 4), np.uint8)
    rim[around] = _RIM
    return Image.alpha_composite(Image.fromarray(rim), icon)


class _Quad(NamedTuple):
    direction: int
    u: tuple[int, int]
    v: tuple[int, int]
    inset: int
    cell: Cell
    turned: bool
    texels: int
    """Along a side of its texture."""

    def points(self, uv: Array) -> Array:
        """In blocks from the middle of the first cell. uv is in sixteenths."""
        middle = np.multiply(NORMALS[self.direction], 0.5 - self.inset / SIZE) + self.cell
        points: Array = middle + (uv / SIZE - 0.5) @ (RIGHTS[self.direction], UPS[self.direction])
        return points

    @property
    def corners(self) -> Array:
        return self.points(np.array([(u, v) for u in self.u for v in self.v]))


@functools.lru_cache(maxsize=64)
def _rasterized(quads: tuple[_Quad, ...], view_name: str, side: int) -> tuple[Array, Array]:
    """The pixels that the quads cover, from far to near, and for each an index into all their textures' texels.

    Blocks of one shape share this.
    """
    view = _VIEWS[view_name]
    outlines = [quad.corners @ view[:2].T for quad in quads]
    zoom, centre = _framing(np.concatenate(outlines), view_name)
    found, first_texel = [], 0
    for quad, outline in zip(quads, outlines, strict=True):
        on_screen = (((outline - centre) * zoom + 0.5) * side).clip(0, side - 1).astype(int)
        (left, top), (right, bottom) = on_screen.min(axis=0), on_screen.max(axis=0)
        rows, columns = np.ogrid[top : bottom + 1, left : right + 1]
        origin, *ends = quad.points(np.array([(0, 0), (1, 0), (0, 1)])) @ view.T
        axes = np.array(ends) - origin
        x, y = (((pixel + 0.5) / side - 0.5) / zoom + centre[n] - origin[n] for n, pixel in enumerate((columns, rows)))
        u, v = (x * across + y * down for across, down in np.linalg.inv(axes[:, :2]).T)
        inside = (quad.u[0] <= u) & (u < quad.u[1]) & (quad.v[0] <= v) & (v < quad.v[1])
        u, v = u[inside], v[inside]
        near = origin[2] + u * axes[0, 2] + v * axes[1, 2]
        column, row = ((each * (quad.texels / SIZE)).astype(int) for each in (u, v))
        row, column = (column, row) if quad.turned else (quad.texels - 1 - row, column)
        found.append(((rows * side + columns)[inside], first_texel + row * quad.texels + column, near))
        first_texel += quad.texels**2
    at, texel, near = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort((near * _DEPTH_STEPS).astype(np.int16), kind="stable")
    return at[order], texel[order]


def _framing(points: Array, view: str) -> tuple[float, Array]:
    """The zoom, and the point in the icon's middle. What is as wide as a cube keeps its size and place beside one."""
    low, high = points.min(axis=0), points.max(axis=0)
    (width, height), is_thin = high - low, view != "isometric"
    if not is_thin and np.isclose(width, 2 * _VIEWS[view][0, 0]) and abs(points).max() <= 0.5:
        return 1.0, np.zeros(2)
    return min((_THIN_WIDTH if is_thin else 1) / width, 0.97 / height, _MAX_ZOOM), (low + high) / 2


def _downsampled(side: int, texture: Array) -> Array:
    return texture if len(texture) < 2 * side else np.asarray(Image.fromarray(texture).reduce(len(texture) // side))
