"""Icons of blocks for the hotbar and Images, rasterized from the faces that the mesher uses."""

import functools
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Array, Cell
from ecsworld.theme import WHITE
from ecsworld.ui.canvas import Canvas
from ecsworld.voxel.block_types.showcase import showcase_faces
from ecsworld.voxel.block_types.states import BlockState, placeholder_state
from ecsworld.voxel.block_types.textures import LARGEST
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
_STEPS = LARGEST
"""Across a face: enough for the texels of any texture."""


class BlockIcons:
    """An unknown name gets the placeholder's icon."""

    def __init__(self, blocks: BlockIds, textures: BlockTextures) -> None:
        self._blocks, self._textures = blocks, textures

    @property
    def version(self) -> Hashable:
        return self._blocks.version, self._textures.version

    def state(self, name: str) -> BlockState:
        try:
            return self._blocks.states[self._blocks.id(name)]
        except BadValueError:
            return placeholder_state(str(name), {})

    def known(self, name: str) -> str | None:
        try:
            self._blocks.id(name)
        except BadValueError:
            return None
        return name

    def title(self, name: str) -> str:
        kind = self.state(name).type
        if kind.placeholder:
            return f"{kind.name} (missing)"
        words = kind.name.rpartition(":")[2].replace("_", " ")
        return words[:1].upper() + words[1:]

    def paint(self, canvas: Canvas, x: float, y: float, name: str, side: int = ICON_SIZE) -> None:
        size = min(side * canvas.unit, _MAX_PIXELS)

        def make() -> Array:
            return block_icon(self.state(name), self._textures, size)

        canvas.image(x, y, side, side, ("block", name, size), make, WHITE, self.version)


def icons_version(world: World) -> Hashable:
    """Whatever shows a block is painted again when this changes."""
    return None if world.try_resource(BlockIds) is None else world.resource(BlockIcons).version


def block_icon(state: BlockState, textures: BlockTextures, size: int) -> Array:
    # A large icon has smooth edges with fewer samples, and a palette of them would stall a frame.
    oversample = 3 if size <= 40 else 2 if size <= 90 else 1
    side, view = size * oversample, _VIEW_OF_SHAPE.get(state.type.shape, "isometric")
    flat = view == "front"
    faces = [(face, cell) for face, cell in showcase_faces(state) if face.direction in ((SOUTH,) if flat else _SHADE)]
    quads = tuple(_Quad(face.direction, face.u, face.v, face.inset, cell) for face, cell in faces)
    pixels, depth = np.zeros(side * side, np.uint32), np.full(side * side, -np.inf, np.float32)
    for (face, _), (at, u, v, near) in zip(faces, _rasterized(quads, view, side), strict=True):
        texture = _downsampled(side // 2, textures.pixels(face.texture))
        shade = 1.0 if face.glow or flat else _SHADE[face.direction]
        lit = (texture * np.array((shade, shade, shade, 1), np.float32)).astype(np.uint8)
        if state.type.draw != "blended":
            lit[..., 3] = 255 * (lit[..., 3] >= (0 if state.type.draw == "opaque" else 128))
        row, column = (u, v) if face.turned else (_STEPS - 1 - v, u)
        texel = row * len(lit) // _STEPS * len(lit) + column * len(lit) // _STEPS
        shown = (near > depth[at]) & (lit[..., 3].ravel()[texel] > 0)
        pixels[at[shown]], depth[at[shown]] = lit.view(np.uint32).ravel()[texel[shown]], near[shown]
    return _with_rim(Image.fromarray(pixels.view(np.uint8).reshape(side, side, 4)).reduce(oversample))


def _with_rim(icon: Image.Image) -> Array:
    pixels = np.asarray(icon)
    shown = pixels[pixels[..., 3] > 0]
    if not len(shown) or np.maximum(np.maximum(shown[:, 0], shown[:, 1]), shown[:, 2]).mean() >= _DARK:
        return pixels
    covered = icon.getchannel("A").point(lambda alpha: 255 * (alpha > 64))
    around = ImageChops.subtract(covered.filter(ImageFilter.MaxFilter(3 + icon.width // 80 * 2)), covered)
    rim = Image.new("RGBA", icon.size)
    rim.paste(_RIM, mask=around)
    return np.asarray(Image.alpha_composite(rim, icon))


class _Quad(NamedTuple):
    direction: int
    u: tuple[int, int]
    v: tuple[int, int]
    inset: int
    cell: Cell

    def points(self, uv: Array) -> Array:
        """In blocks from the middle of the first cell. uv is in sixteenths."""
        middle = np.multiply(NORMALS[self.direction], 0.5 - self.inset / SIZE) + self.cell
        points: Array = middle + (uv / SIZE - 0.5) @ (RIGHTS[self.direction], UPS[self.direction])
        return points

    @property
    def corners(self) -> Array:
        return self.points(np.array([(u, v) for u in self.u for v in self.v]))


@functools.lru_cache(maxsize=64)
def _rasterized(quads: tuple[_Quad, ...], view_name: str, side: int) -> list[tuple[Array, Array, Array, Array]]:
    """For each quad: the pixels that it covers, their u and v in _STEPS, and how near they are.

    Blocks of one shape share this.
    """
    if not quads:
        return []
    view = _VIEWS[view_name]
    outlines = [quad.corners @ view[:2].T for quad in quads]
    zoom, centre = _framing(np.concatenate(outlines), view_name)
    found = []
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
        near = (origin[2] + u * axes[0, 2] + v * axes[1, 2]).astype(np.float32)
        u, v = ((each * (_STEPS // SIZE)).astype(np.int32) for each in (u, v))
        found.append(((rows * side + columns)[inside], u, v, near))
    return found


def _framing(points: Array, view: str) -> tuple[float, Array]:
    """The zoom, and the point in the icon's middle. What is as wide as a cube keeps its size and place beside one."""
    low, high = points.min(axis=0), points.max(axis=0)
    (width, height), is_thin = high - low, view != "isometric"
    if not is_thin and np.isclose(width, 2 * _VIEWS[view][0, 0]) and abs(points).max() <= 0.5:
        return 1.0, np.zeros(2)
    return min((_THIN_WIDTH if is_thin else 1) / width, 0.97 / height, _MAX_ZOOM), (low + high) / 2


def _downsampled(side: int, texture: Array) -> Array:
    return texture if len(texture) < 2 * side else np.asarray(Image.fromarray(texture).reduce(len(texture) // side))
