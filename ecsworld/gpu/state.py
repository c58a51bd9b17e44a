"""The fixed-function state of a pass, set in full so that no pass depends on the one before."""

from typing import Literal

from ecsworld.gpu import gl

Blend = Literal["over", "under", "atop", "multiply", "add"]


def set_state(
    *,
    depth: Literal["write", "test", "off"] = "off",
    blend: Blend | None = None,
    cull: bool = False,
    srgb: bool = True,
) -> None:
    """Colours are premultiplied. With srgb, linear light is encoded on its way into an sRGB target."""
    set_enabled(gl.GL_DEPTH_TEST, depth != "off")
    set_enabled(gl.GL_BLEND, blend is not None)
    set_enabled(gl.GL_CULL_FACE, cull)
    set_enabled(gl.GL_FRAMEBUFFER_SRGB, srgb)
    gl.glDepthMask(depth == "write")
    gl.glDepthFunc(gl.GL_LEQUAL)
    if blend == "over":
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
    elif blend == "under":
        gl.glBlendFunc(gl.GL_ONE_MINUS_DST_ALPHA, gl.GL_ONE)
    elif blend == "atop":
        gl.glBlendFunc(gl.GL_DST_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
    elif blend == "multiply":
        gl.glBlendFunc(gl.GL_DST_COLOR, gl.GL_ZERO)
    elif blend == "add":
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE)


def set_enabled(capability: int, on: bool) -> None:
    (gl.glEnable if on else gl.glDisable)(capability)
