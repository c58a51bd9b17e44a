"""The cube shadow map of the most important lamp."""

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.target import DepthTarget
from ecsworld.gpu.texture import Sampler, blank_texture
from ecsworld.maths import Array, frustum_planes
from ecsworld.render.constants import LAMP_MAP_SIZE, LAMP_NEAR
from ecsworld.render.lamps import Lamps, LampUniforms
from ecsworld.render.programs import UNITS
from ecsworld.render.shadows.casters import Casters
from ecsworld.render.shadows.dirty_regions import touches

SWITCH_RATIO = 1.2
"""Another lamp takes the map once it is this many times as important."""
FADE_SECONDS = 0.25
_FACES = np.array([
    [(0, 0, -1), (0, -1, 0), (1, 0, 0)], [(0, 0, 1), (0, -1, 0), (-1, 0, 0)],
    [(1, 0, 0), (0, 0, 1), (0, 1, 0)], [(1, 0, 0), (0, 0, -1), (0, -1, 0)],
    [(1, 0, 0), (0, -1, 0), (0, 0, 1)], [(-1, 0, 0), (0, -1, 0), (0, 0, -1)],
], float)  # fmt: skip
"""The s, t and major axes of each face of a cube map (OpenGL 3.3, table 3.16)."""


class LampShadow:
    def __init__(self, casters: Casters) -> None:
        self._casters = casters
        texture = blank_texture(gl.GL_TEXTURE_CUBE_MAP, gl.GL_DEPTH_COMPONENT24, LAMP_MAP_SIZE, LAMP_MAP_SIZE)
        texture.sample(gl.GL_LINEAR, gl.GL_LINEAR)
        texture.bind(UNITS["lamp_shadow_map"])
        Sampler(gl.GL_LINEAR, gl.GL_LINEAR, compare=True).bind(UNITS["lamp_shadow_map"])
        self._targets = [DepthTarget(texture, LAMP_MAP_SIZE, face) for face in range(6)]
        self._entity: int | None = None
        self._strength = 0.0
        self._drawn_for: object = None

    def forget(self) -> None:
        """Forces a redraw. It is for frames that pass without an update, whose changes would be missed."""
        self._drawn_for = None

    def update(self, lamps: Lamps, uniforms: LampUniforms, eye: Array, changes: Array, dt: float | None) -> None:
        """With no dt, the shadow moves to another lamp at once rather than fading."""
        chosen = self._choose(lamps, dt)
        if chosen is None:
            self.forget()
            return
        position, reach = lamps.positions[chosen], max(lamps.ranges.item(lamps.chosen[chosen]), 2 * LAMP_NEAR)
        moved, self._drawn_for = self._drawn_for != (*position, reach), (*position, reach)
        changes = changes[((changes[:, :3] < position + reach) & (changes[:, 3:] > position - reach)).all(axis=1)]
        stretch = (reach + LAMP_NEAR) / (reach - LAMP_NEAR)
        for axes, target in zip(_FACES, self._targets, strict=True) if moved or len(changes) else ():
            s, t, major = np.column_stack([axes, axes @ (eye - position)])
            to_clip = np.array([s, t, major * stretch - (0, 0, 0, LAMP_NEAR * (stretch + 1)), major])
            if moved or touches(changes, eye, frustum_planes(to_clip)):
                self._casters.draw(target, to_clip, eye, position, None)
        uniforms["shadowed"] = chosen, self._strength, 0, 0
        uniforms.upload()

    def _choose(self, lamps: Lamps, dt: float | None) -> int | None:
        entities = lamps.entities[lamps.chosen].tolist()
        if not entities:
            self._entity = None
            return None
        if dt is None or self._entity not in entities:
            self._entity, self._strength = entities[0], 1.0
            return 0
        current: int = entities.index(self._entity)
        losing = lamps.importance[0] > lamps.importance[current] * SWITCH_RATIO
        self._strength = min(self._strength + (-dt if losing else dt) / FADE_SECONDS, 1.0)
        if self._strength <= 0:
            self._entity, self._strength, current = entities[0], 0.0, 0
        return current
