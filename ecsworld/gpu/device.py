"""Driver queries, and the creation and deletion of OpenGL objects."""

import ctypes
import importlib
from collections import defaultdict

from ecsworld.errors import EcsworldError
from ecsworld.gpu import gl

# From EXT_texture_filter_anisotropic, which is optional.
ANISOTROPY = 0x84FE
_MAX_ANISOTROPY = 0x84FF
_KINDS = ("Framebuffers", "Renderbuffers", "VertexArrays", "Buffers", "Textures", "Samplers")
"""Objects that are made with glGen and deleted with glDelete, by the rest of those functions' names."""


class GpuError(EcsworldError):
    """The graphics driver cannot do what is needed."""


def get_integer(name: int) -> int:
    value = gl.GLint()
    gl.glGetIntegerv(name, value)
    return int(value.value)


def get_string(name: int) -> str:
    return (ctypes.cast(gl.glGetString(name), ctypes.c_char_p).value or b"").decode(errors="replace")


def is_software() -> bool:
    renderer = get_string(gl.GL_RENDERER).casefold()
    return any(word in renderer for word in ("llvmpipe", "softpipe", "software", "swiftshader", "basic render"))


def max_anisotropy() -> int:
    """0 where the driver lacks the extension, or is too slow for it."""
    count = get_integer(gl.GL_NUM_EXTENSIONS)
    names = (ctypes.cast(gl.glGetStringi(gl.GL_EXTENSIONS, n), ctypes.c_char_p).value for n in range(count))
    offered = b"GL_EXT_texture_filter_anisotropic" in names
    return min(get_integer(_MAX_ANISOTROPY), 8) if offered and not is_software() else 0


def generate(kind: str) -> int:
    name = gl.GLuint()
    getattr(gl, f"glGen{kind}")(1, name)
    _live_objects()[kind].add(name.value)
    return int(name.value)


def delete(kind: str, name: int) -> None:
    getattr(gl, f"glDelete{kind}")(1, gl.GLuint(name))
    _live_objects()[kind].discard(name)


def new_program() -> int:
    name = int(gl.glCreateProgram())
    _live_objects()["Programs"].add(name)
    return name


def delete_all() -> None:
    """Deletes every object that was made here in the current context, so that another app can reuse the window."""
    gl.glUseProgram(0)
    for name in filter(gl.glIsProgram, _live_objects().pop("Programs", ())):
        gl.glDeleteProgram(name)
    for kind in _KINDS:
        for name in _live_objects().pop(kind, ()):
            delete(kind, name)


def _live_objects() -> dict[str, set[int]]:
    """The ids of the current context's objects, by kind. They are stored on the context, so they share its lifetime."""
    context = importlib.import_module("pyglet.gl").current_context
    objects: dict[str, set[int]] = vars(context).setdefault("_live_objects", defaultdict(set))
    return objects


def check_memory() -> int:
    """Raises if the driver is out of memory. Returns any other error code, which need not stop a game."""
    code: int = gl.glGetError()
    if code == gl.GL_OUT_OF_MEMORY:
        raise GpuError("The graphics driver ran out of memory. Try a smaller --radius or --size.")
    return code


def check_errors() -> None:
    if code := check_memory():
        raise GpuError(f"OpenGL reported error {code:#06x}.")
