"""Isometric icons of blocks for the hotbar and Images, rasterized from the faces that the mesher uses."""

from collections.abc import Hashable

import numpy as np
from PIL import Image

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.textures import BlockTextures
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import Array
from ecsworld.theme import WHITE
from ecsworld.ui.canvas import Canvas
from ecsworld.voxel.block_types.states import BlockState, placeholder_state
from ecsworld.voxel.layout import EAST, NORMALS, RIGHTS, SIZE, SOUTH, UP, UPS

ICON_SIZE = 20
_MAX_PIXELS = 512
_SHADE = {UP: 1.0, SOUTH: 0.82, EAST: 0.64}
_TO_SCREEN = np.array([[0.44, 0.0, -0.44], [0.22, -0.53, 0.22]])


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
    if state.type.shape == "plant":
        sprite = Image.fromarray(textures.pixels(state.faces[0].texture))
        how = Image.Resampling.BOX if sprite.width > size else Image.Resampling.NEAREST
        return np.asarray(sprite.resize((size, size), how))
    # A large icon has smooth edges with fewer samples, and a palette of them would stall a frame.
    oversample = 3 if size <= 40 else 2 if size <= 80 else 1
    side = size * oversample
    across = (np.arange(side) + 0.5) / side - 0.5
    pixels = np.zeros((side, side, 4), np.uint8)
    depth = np.full((side, side), -np.inf)
    for face in state.faces:
        if face.direction not in _SHADE:
            continue
        axes = np.array([RIGHTS[face.direction], UPS[face.direction]])
        middle = np.array(NORMALS[face.direction]) * (0.5 - face.inset / SIZE)
        (x, y), to_face = _TO_SCREEN @ middle, np.linalg.inv(axes @ _TO_SCREEN.T)
        u, v = ((across - x) * right + (across - y)[:, None] * down for right, down in to_face.T)
        near = middle.sum() + u * axes[0].sum() + v * axes[1].sum()
        u, v = (u + 0.5) * SIZE, (v + 0.5) * SIZE
        shown = (face.u[0] <= u) & (u < face.u[1]) & (face.v[0] <= v) & (v < face.v[1]) & (near > depth)
        texture = _downsampled(side // 2, textures.pixels(face.texture))[::-1]
        texels = texture[(v[shown] * len(texture) / SIZE).astype(int), (u[shown] * len(texture) / SIZE).astype(int)]
        shade = 1.0 if face.glow else _SHADE[face.direction]
        pixels[shown], depth[shown] = texels * (shade, shade, shade, 1), near[shown]
    return np.asarray(Image.fromarray(pixels).reduce(oversample))


def _downsampled(side: int, texture: Array) -> Array:
    return texture if len(texture) < 2 * side else np.asarray(Image.fromarray(texture).reduce(len(texture) // side))
