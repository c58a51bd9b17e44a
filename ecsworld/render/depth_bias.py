"""Depth bias, which decides between coplanar surfaces: a prop is in front of a block, and a decal of a prop."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum

from ecsworld.gpu import gl
from ecsworld.gpu.state import set_enabled

_RANGE_STEP = 5e-5
"""A fraction of the distance from the eye. It covers the rounding of vertices, which matters close by."""
_SLOPE_STEP = 1 / 128
"""Pixels. A rasteriser moves vertices by up to 1/512 of one."""
_UNITS_STEP = 2
"""Steps of the depth buffer, which matter far away."""


class DepthBias(IntEnum):
    BLOCKS = 0
    PROPS = 1
    DECALS = 2


def set_depth_bias(bias: DepthBias | None) -> None:
    """None restores OpenGL's defaults."""
    gl.glDepthRange(0 if bias is None else (DepthBias.DECALS - bias) * _RANGE_STEP, 1)
    set_enabled(gl.GL_POLYGON_OFFSET_FILL, bool(bias))
    if bias:
        gl.glPolygonOffset(-bias * _SLOPE_STEP, -bias * _UNITS_STEP)


@contextmanager
def biased_depth(clamp: bool) -> Iterator[None]:
    """Resets the depth bias on exit. With clamp, what is nearer than the near plane is still drawn."""
    set_enabled(gl.GL_DEPTH_CLAMP, clamp)
    try:
        yield
    finally:
        set_depth_bias(None)
        set_enabled(gl.GL_DEPTH_CLAMP, False)
