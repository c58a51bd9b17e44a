"""Pictures of blocks for the hotbar, drawn from the faces that the mesher uses."""

import numpy as np
from PIL import Image

from ecsworld.render.block_textures import block_pixels
from ecsworld.voxel.layout import EAST, NORMALS, RIGHTS, SIZE, SOUTH, UP, UPS, Array
from ecsworld.voxel.states import BlockState

_SHADE = {UP: 1.0, SOUTH: 0.82, EAST: 0.64}
_TO_SCREEN = np.array([[0.44, 0.0, -0.44], [0.22, -0.53, 0.22]])
_OVERSAMPLE = 3


def block_icon(state: BlockState, size: int) -> Array:
    if state.type.shape == "plant":
        sprite = Image.fromarray(block_pixels(state.faces[0].texture))
        return np.asarray(sprite.resize((size, size), Image.Resampling.NEAREST))
    side = size * _OVERSAMPLE
    screen = (np.stack(np.meshgrid(range(side), range(side)), axis=-1) + 0.5) / side - 0.5
    pixels = np.zeros((side, side, 4), np.uint8)
    nearness = np.full((side, side), -np.inf)
    for face in state.faces:
        if face.direction not in _SHADE:
            continue
        axes = np.array([RIGHTS[face.direction], UPS[face.direction]])
        middle = np.array(NORMALS[face.direction]) * (0.5 - face.inset / SIZE)
        offsets = (screen - _TO_SCREEN @ middle) @ np.linalg.inv(axes @ _TO_SCREEN.T)
        u, v = np.moveaxis((offsets + 0.5) * SIZE, -1, 0)
        near = (middle + offsets @ axes).sum(axis=-1)
        shown = (face.u[0] <= u) & (u < face.u[1]) & (face.v[0] <= v) & (v < face.v[1]) & (near > nearness)
        texels = block_pixels(face.texture)[::-1][v[shown].astype(int), u[shown].astype(int)]
        shade = 1.0 if face.glow else _SHADE[face.direction]
        pixels[shown], nearness[shown] = texels * (shade, shade, shade, 1), near[shown]
    return np.asarray(Image.fromarray(pixels).reduce(_OVERSAMPLE))
