"""The fixed-function state of a pass, set in full so that no pass depends on the one before."""

from ecsworld.gpu import gl


def set_state(*, depth_test: bool, depth_write: bool, blend: bool, cull: bool, srgb: bool = True) -> None:
    """Blending takes premultiplied colour. With srgb, shaders write linear light and it is encoded for them."""
    switches = (
        (gl.GL_DEPTH_TEST, depth_test),
        (gl.GL_BLEND, blend),
        (gl.GL_CULL_FACE, cull),
        (gl.GL_FRAMEBUFFER_SRGB, srgb),
    )
    for switch, on in switches:
        (gl.glEnable if on else gl.glDisable)(switch)
    gl.glDepthMask(depth_write)
    gl.glDepthFunc(gl.GL_LEQUAL)
    gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
