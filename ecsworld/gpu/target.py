"""Framebuffer objects."""

import numpy as np
from numpy.typing import NDArray

from ecsworld.gpu import gl
from ecsworld.gpu.device import GpuError, delete, generate, get_integer
from ecsworld.gpu.texture import Texture, blank_texture


class Framebuffer:
    def __init__(self, width: int, height: int) -> None:
        max_size = min(get_integer(gl.GL_MAX_RENDERBUFFER_SIZE), get_integer(gl.GL_MAX_TEXTURE_SIZE))
        if max(width, height) > max_size:
            raise GpuError(f"{width}x{height} is too large: this graphics driver draws up to {max_size}x{max_size}.")
        self.width, self.height = width, height
        self.id = generate("Framebuffers")
        self.bind()

    def bind(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.id)
        gl.glViewport(0, 0, self.width, self.height)

    def delete(self) -> None:
        delete("Framebuffers", self.id)

    def _require_complete(self) -> None:
        if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
            raise GpuError(
                f"The graphics driver could not make a {self.width}x{self.height} picture."
                " Try a smaller --size or a lower --quality."
            )


class Target(Framebuffer):
    """A colour buffer, perhaps with depth. Without samples, they are textures that a later pass can read."""

    color: Texture
    depth: Texture

    def __init__(self, width: int, height: int, color_format: int, depth: bool = False, samples: int = 0) -> None:
        super().__init__(width, height)
        self._textures: list[Texture] = []
        self._buffers: list[int] = []
        parts = [("color", gl.GL_COLOR_ATTACHMENT0, color_format, gl.GL_LINEAR)]
        parts += [("depth", gl.GL_DEPTH_ATTACHMENT, gl.GL_DEPTH_COMPONENT24, gl.GL_NEAREST)] * depth
        for name, attachment, internal_format, filtering in parts:
            if samples:
                self._buffers.append(buffer := generate("Renderbuffers"))
                gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, buffer)
                count = min(samples, get_integer(gl.GL_MAX_SAMPLES))
                gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, count, internal_format, width, height)
                gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, attachment, gl.GL_RENDERBUFFER, buffer)
            else:
                self._textures.append(texture := blank_texture(gl.GL_TEXTURE_2D, internal_format, width, height))
                texture.sample(filtering, filtering)
                gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, attachment, texture.kind, texture.id, 0)
                setattr(self, name, texture)
        self._require_complete()

    def copy_to(self, other: "Target | None", depth: bool = False) -> None:
        """Blits to another target, scaling to fit. None is the window, which must be of the same size."""
        size = (self.width, self.height)
        other_size = size if other is None else (other.width, other.height)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, 0 if other is None else other.id)
        parts = gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT * depth
        gl.glBlitFramebuffer(
            0, 0, *size, 0, 0, *other_size, parts, gl.GL_NEAREST if size == other_size else gl.GL_LINEAR
        )

    def copy_depth_to(self, other: "Target") -> None:
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, other.id)
        gl.glDepthMask(True)
        sizes = 0, 0, self.width, self.height, 0, 0, other.width, other.height
        gl.glBlitFramebuffer(*sizes, gl.GL_DEPTH_BUFFER_BIT, gl.GL_NEAREST)

    def read(self) -> NDArray[np.uint8]:
        """RGB, top row first."""
        pixels = np.empty((self.height, self.width, 4), np.uint8)
        gl.glDisable(gl.GL_FRAMEBUFFER_SRGB)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.id)
        gl.glReadPixels(0, 0, self.width, self.height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels.ctypes.data)
        return pixels[::-1, :, :3].copy()

    def delete(self) -> None:
        super().delete()
        for texture in self._textures:
            texture.delete()
        for buffer in self._buffers:
            delete("Renderbuffers", buffer)


class DepthTarget(Framebuffer):
    """A depth texture, or one layer of an array of them."""

    def __init__(self, texture: Texture, width: int, height: int, layer: int | None = None) -> None:
        super().__init__(width, height)
        if layer is None:
            gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, texture.kind, texture.id, 0)
        else:
            gl.glFramebufferTextureLayer(gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, texture.id, 0, layer)
        gl.glDrawBuffer(gl.GL_NONE)
        gl.glReadBuffer(gl.GL_NONE)
        self._require_complete()


class LayerTarget(Framebuffer):
    """Any layer of a colour array."""

    def __init__(self, texture: Texture, width: int, height: int) -> None:
        super().__init__(width, height)
        self._texture = texture
        self.bind_layer(0)
        self._require_complete()

    def bind_layer(self, layer: int) -> None:
        self.bind()
        gl.glFramebufferTextureLayer(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, self._texture.id, 0, layer)
