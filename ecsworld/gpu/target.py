"""Framebuffer objects."""

import numpy as np
from numpy.typing import NDArray

from ecsworld.gpu import gl
from ecsworld.gpu.device import GpuError, delete, generate, limit


class Target:
    """An sRGB colour buffer with a depth buffer."""

    def __init__(self, width: int, height: int, samples: int = 0) -> None:
        most = limit(gl.GL_MAX_RENDERBUFFER_SIZE)
        if max(width, height) > most:
            raise GpuError(f"{width}x{height} is too large: this graphics driver draws up to {most}x{most}.")
        self.width, self.height = width, height
        self.id = generate(gl.glGenFramebuffers)
        self._buffers = [generate(gl.glGenRenderbuffers) for _ in range(2)]
        self.bind()
        parts = (
            (gl.GL_COLOR_ATTACHMENT0, gl.GL_SRGB8_ALPHA8),
            (gl.GL_DEPTH_ATTACHMENT, gl.GL_DEPTH_COMPONENT24),
        )
        for buffer, (attachment, internal_format) in zip(self._buffers, parts, strict=True):
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, buffer)
            gl.glRenderbufferStorageMultisample(
                gl.GL_RENDERBUFFER, min(samples, limit(gl.GL_MAX_SAMPLES)), internal_format, width, height
            )
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, buffer)
        if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
            raise GpuError(f"The graphics driver could not make a {width}x{height} picture. Try a smaller --size.")

    def bind(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.id)
        gl.glViewport(0, 0, self.width, self.height)

    def copy_to(self, framebuffer: int) -> None:
        """Copies the colours to a framebuffer of the same size; 0 is the window's."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, framebuffer)
        whole = 0, 0, self.width, self.height
        gl.glBlitFramebuffer(*whole, *whole, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)

    def read(self) -> NDArray[np.uint8]:
        """RGB, top row first."""
        pixels = np.empty((self.height, self.width, 4), np.uint8)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
        gl.glReadPixels(0, 0, self.width, self.height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels[::-1, :, :3].copy()

    def delete(self) -> None:
        delete(gl.glDeleteFramebuffers, self.id)
        for buffer in self._buffers:
            delete(gl.glDeleteRenderbuffers, buffer)
