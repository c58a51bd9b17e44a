"""Draws rain and snow in one instanced call. precipitation.vert makes and moves every drop."""

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.state import set_state
from ecsworld.gpu.texture import EDITING_UNIT, blank_texture
from ecsworld.maths import Vec3
from ecsworld.precipitation.block_tops import TILE
from ecsworld.precipitation.roof_map import RoofMap
from ecsworld.render.graphics import Graphics
from ecsworld.render.programs import UNITS, Programs

DROPS = {"low": 2000, "medium": 2800, "high": 3600}
"""In each layer, at full strength."""
SNOW_LAYERS, RAIN_LAYERS = range(6), range(6, 10)
"""The instances. Snow has each size of layer twice, and the last of the rain is its splashes."""
PERIOD, SPAN = 480, 192
"""The seconds and the blocks after which the pattern repeats. Counting within them suits the GPU's 32 bits."""


class PrecipitationPass:
    def __init__(self, programs: Programs, graphics: Graphics, roofs: RoofMap) -> None:
        self._programs, self._graphics, self._roofs = programs, graphics, roofs
        self._texture = blank_texture(gl.GL_TEXTURE_2D, gl.GL_RGBA32F, *roofs.texels.shape[:2])
        self._texture.sample(gl.GL_NEAREST, gl.GL_NEAREST)
        corners = np.arange(max(DROPS.values()))[:, None] * 4 + (0, 1, 2, 2, 1, 3)
        self._indices = Buffer(corners.astype(np.uint16))
        self._vertices = VertexArray(self._indices)

    def draw(self, eye: Vec3, seconds: float, amount: float, snows_everywhere: bool) -> None:
        snows, rains = snows_everywhere or self._roofs.has("snow"), not snows_everywhere and self._roofs.has("rain")
        if not (layers := [*SNOW_LAYERS] * snows + [*RAIN_LAYERS] * rains):
            return
        self._upload()
        set_state(depth="test", blend="over")
        program = self._programs.use("precipitation")
        program.set("eye", eye.x % SPAN, eye.y % SPAN, eye.z % SPAN, eye.y)
        program.set("seconds", seconds % PERIOD)
        program.set_ints("first_layer", layers[0])
        program.set_ints("snows_everywhere", snows_everywhere)
        self._texture.bind(UNITS["roof_map"])
        self._vertices.bind()
        drops = round(DROPS[self._graphics.level.name] * amount)
        gl.glDrawElementsInstanced(gl.GL_TRIANGLES, 6 * drops, gl.GL_UNSIGNED_SHORT, None, len(layers))

    def _upload(self) -> None:
        while self._roofs.changed:
            x, z = (TILE * part for part in self._roofs.changed.pop())
            tile = self._roofs.texels[z : z + TILE, x : x + TILE].copy()
            self._texture.bind(EDITING_UNIT)
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, x, z, TILE, TILE, gl.GL_RGBA, gl.GL_FLOAT, tile.ctypes.data)
