"""Questions for the driver, and its objects' names."""

import ctypes
from collections.abc import Callable

from ecsworld.errors import EcsworldError
from ecsworld.gpu import gl

# From EXT_texture_filter_anisotropic, which is optional.
ANISOTROPY = 0x84FE
_MAX_ANISOTROPY = 0x84FF


class GpuError(EcsworldError):
    """The graphics driver cannot do what is needed."""


def limit(name: int) -> int:
    value = gl.GLint()
    gl.glGetIntegerv(name, value)
    return int(value.value)


def text(name: int) -> str:
    return (ctypes.cast(gl.glGetString(name), ctypes.c_char_p).value or b"").decode(errors="replace")


def is_software() -> bool:
    renderer = text(gl.GL_RENDERER).casefold()
    return any(word in renderer for word in ("llvmpipe", "softpipe", "software", "swiftshader", "basic render"))


def most_anisotropy() -> int:
    """0 where the driver lacks the extension, or is too slow for it."""
    count = limit(gl.GL_NUM_EXTENSIONS)
    names = (ctypes.cast(gl.glGetStringi(gl.GL_EXTENSIONS, n), ctypes.c_char_p).value for n in range(count))
    offered = b"GL_EXT_texture_filter_anisotropic" in names
    return min(limit(_MAX_ANISOTROPY), 8) if offered and not is_software() else 0


def generate(function: Callable[..., None]) -> int:
    name = gl.GLuint()
    function(1, name)
    return int(name.value)


def delete(function: Callable[..., None], name: int) -> None:
    function(1, gl.GLuint(name))


def check_memory() -> int:
    """Returns any other error's code, which in play is no reason to stop."""
    code: int = gl.glGetError()
    if code == gl.GL_OUT_OF_MEMORY:
        raise GpuError("The graphics driver ran out of memory. Try a smaller --radius or --size.")
    return code


def check_errors() -> None:
    if code := check_memory():
        raise GpuError(f"OpenGL reported error {code:#06x}.")
