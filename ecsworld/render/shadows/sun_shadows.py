"""Cascaded shadow maps of the sun or moon.

Each cascade is a square around the eye, not a slice of the frustum, so turning the camera redraws nothing. It is
redrawn when the eye has drifted from its centre, the light has turned, or something inside it has changed.
"""

import math
from dataclasses import dataclass, field

import numpy as np

from ecsworld.gpu import gl
from ecsworld.gpu.buffer import UniformBlock
from ecsworld.gpu.target import DepthTarget
from ecsworld.gpu.texture import Sampler, Texture, blank_texture
from ecsworld.maths import Array, affine_matrix, frustum_planes
from ecsworld.paths import SHADERS
from ecsworld.render.graphics import SHADOW_DEPTH, QualityLevel
from ecsworld.render.programs import UNITS
from ecsworld.render.shadows.casters import Casters
from ecsworld.render.shadows.dirty_regions import touches

MAX_DRIFT = 0.14
"""How far the eye may drift from a cascade's centre, as a fraction of its reach."""
BORDER = 1.0
"""Blocks of room for the filter."""
TURN_STEP = math.radians(0.03)
"""The turn of the light that makes the first cascade stale. It doubles with each cascade."""
TURN_DELAY_FRAMES = 8
"""Frames that the first cascade waits when only the light has turned, and how many more each next one waits.

At 60 frames a second that is about as long as TURN_STEP takes, so it is slow machines that gain.
"""
QUICK_TURN = 8 * TURN_STEP
"""A turn that redraws the first cascade at once, so that its shadows move smoothly in a short day."""
JUMP_ANGLE = math.radians(3)
"""A turn that redraws every cascade at once."""
_FAR_AWAY = 1e6


@dataclass(slots=True)
class _Cascade:
    target: DepthTarget
    reach: float
    centre: Array | None = None
    axes: Array = field(default_factory=lambda: np.identity(3))
    """Across, up, and away from the light."""
    stale_for: int = 0
    """Frames."""
    dirty: bool = False
    """Whether something inside it has changed."""

    @property
    def width(self) -> float:
        return 2 * (self.reach * (1 + MAX_DRIFT) + BORDER)

    def to_light(self, eye: Array) -> Array:
        return affine_matrix(self.axes, self.axes @ (eye - self.centre))

    def to_clip(self, eye: Array) -> Array:
        matrix: Array = self.to_light(eye) * np.array([[2 / self.width], [2 / self.width], [2 / SHADOW_DEPTH], [1]])
        return matrix


class SunShadows:
    def __init__(self, casters: Casters) -> None:
        self._casters = casters
        self._uniforms = UniformBlock(SHADERS / "cascades.glsl")
        self._level: QualityLevel | None = None
        self._texture: Texture | None = None
        self._cascades: list[_Cascade] = []
        Sampler(gl.GL_LINEAR, gl.GL_LINEAR, compare=True).bind(UNITS["shadow_map"])
        Sampler(gl.GL_NEAREST, gl.GL_NEAREST).bind(UNITS["shadow_depths"])

    def update(self, level: QualityLevel, eye: Array, light: Array, changes: Array, immediate: bool) -> None:
        """Unless immediate, cascades that are only a little out of date are redrawn one a frame."""
        if level != self._level:
            self._make_maps(level)
        if not self._cascades:
            return
        due, waiting = [], []
        here, away = eye.tolist(), (-light).tolist()
        for number, cascade in enumerate(self._cascades):
            drifted = cascade.centre is None or math.dist(here, cascade.centre.tolist()) > cascade.reach * MAX_DRIFT
            turned = math.dist(away, cascade.axes[2].tolist())
            if drifted or turned > JUMP_ANGLE:
                due.append(cascade)
                continue
            cascade.dirty = cascade.dirty or self._has_changes(cascade, changes, eye)
            if cascade.dirty or turned > TURN_STEP * 2**number:
                cascade.stale_for += 1
                if immediate or (number == 0 and (cascade.dirty or turned > QUICK_TURN)):
                    due.append(cascade)
                elif cascade.stale_for >= (2 ** (number - 1) if cascade.dirty else TURN_DELAY_FRAMES * (number + 1)):
                    waiting.append(cascade)
        if waiting:
            due.append(max(waiting, key=lambda cascade: cascade.stale_for))
        gl.glEnable(gl.GL_DEPTH_CLAMP)
        for cascade in due:
            self._redraw(cascade, eye, light, level.shadow_size)
        gl.glDisable(gl.GL_DEPTH_CLAMP)
        for number, cascade in enumerate(self._cascades):
            self._uniforms["to_light"][number] = cascade.to_light(eye)
        self._uniforms.upload()
        self._uniforms.bind(UNITS["Shadows"])

    def _has_changes(self, cascade: _Cascade, changes: Array, eye: Array) -> bool:
        return len(changes) > 0 and touches(changes, eye, frustum_planes(cascade.to_clip(eye)))

    def _redraw(self, cascade: _Cascade, eye: Array, light: Array, size: int) -> None:
        x, y, z = light.tolist()
        # Any direction across the light will do, as long as it turns smoothly with it.
        across = y / math.hypot(x, y), -x / math.hypot(x, y), 0.0
        up = z * across[1], -z * across[0], y * across[0] - x * across[1]
        cascade.axes, cascade.stale_for, cascade.dirty = np.array([across, up, (-x, -y, -z)]), 0, False
        texel = cascade.width / size
        if cascade.centre is None:
            cascade.centre = np.floor(eye)
        # Snapping to whole texels keeps edges still. Counting them from the last centre, not from the world's origin,
        # keeps a turning light from sweeping the grid across the ground.
        cascade.centre = cascade.centre + np.rint(cascade.axes @ (eye - cascade.centre) / texel) * texel @ cascade.axes
        self._casters.draw(cascade.target, cascade.to_clip(eye), eye, eye + light * _FAR_AWAY, texel)

    def _make_maps(self, level: QualityLevel) -> None:
        for cascade in self._cascades:
            cascade.target.delete()
        if self._texture is not None:
            self._texture.delete()
        self._level, self._texture, self._cascades = level, None, []
        if not level.cascades:
            return
        size, count = level.shadow_size, len(level.cascades)
        texture = self._texture = blank_texture(gl.GL_TEXTURE_2D_ARRAY, gl.GL_DEPTH_COMPONENT24, size, size, count)
        texture.sample(gl.GL_NEAREST, gl.GL_NEAREST)
        texture.bind(UNITS["shadow_map"])
        texture.bind(UNITS["shadow_depths"])
        self._cascades = [
            _Cascade(DepthTarget(texture, size, size, layer), reach) for layer, reach in enumerate(level.cascades)
        ]
        self._uniforms["reaches"] = level.cascades[-1]
        self._uniforms["reaches"][:count] = level.cascades
        self._uniforms["widths"][:count] = [cascade.width for cascade in self._cascades]
        self._uniforms["map"] = count, size, 0, 0
