"""A linked shader program. pyglet's own rejects buffer samplers and unsigned integers."""

import ctypes
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld.gpu import gl
from ecsworld.gpu.device import GpuError

_LOG_SIZE = 4096


class Program:
    def __init__(self, name: str, vertex: str, fragment: str, units: Mapping[str, int]) -> None:
        """units gives the texture unit of each sampler, and the binding point of each uniform block."""
        self._id = gl.glCreateProgram()
        self._locations: dict[str, int] = {}
        for kind, source in ((gl.GL_VERTEX_SHADER, vertex), (gl.GL_FRAGMENT_SHADER, fragment)):
            shader = gl.glCreateShader(kind)
            data = ctypes.create_string_buffer(source.encode())
            gl.glShaderSource(shader, 1, ctypes.cast(data, ctypes.POINTER(ctypes.c_char)), None)
            gl.glCompileShader(shader)
            _require(name, shader, gl.GL_COMPILE_STATUS, gl.glGetShaderiv, gl.glGetShaderInfoLog)
            gl.glAttachShader(self._id, shader)
            gl.glDeleteShader(shader)
        gl.glLinkProgram(self._id)
        _require(name, self._id, gl.GL_LINK_STATUS, gl.glGetProgramiv, gl.glGetProgramInfoLog)
        self.use()
        for uniform, unit in units.items():
            block = gl.glGetUniformBlockIndex(self._id, uniform.encode())
            if block == gl.GL_INVALID_INDEX:
                self.set_ints(uniform, unit)
            else:
                gl.glUniformBlockBinding(self._id, block, unit)

    def use(self) -> None:
        gl.glUseProgram(self._id)

    def set_ints(self, name: str, *values: int) -> None:
        getattr(gl, f"glUniform{len(values)}i")(self._location(name), *values)

    def set(self, name: str, *values: float) -> None:
        """Sets a float or a vector. The program must be in use."""
        getattr(gl, f"glUniform{len(values)}f")(self._location(name), *values)

    def set_matrix(self, name: str, matrix: NDArray[Any]) -> None:
        values = np.ascontiguousarray(matrix, np.float32)
        gl.glUniformMatrix4fv(self._location(name), 1, True, values.ctypes.data_as(ctypes.POINTER(ctypes.c_float)))

    def _location(self, name: str) -> int:
        if name not in self._locations:
            self._locations[name] = gl.glGetUniformLocation(self._id, name.encode())
        return self._locations[name]


def _require(name: str, target: int, status: int, query: Callable[..., None], read_log: Callable[..., None]) -> None:
    ok = gl.GLint()
    query(target, status, ok)
    if not ok.value:
        log = ctypes.create_string_buffer(_LOG_SIZE)
        read_log(target, _LOG_SIZE, None, log)
        raise GpuError(f"The graphics driver rejected the shader {name!r}:\n{log.value.decode(errors='replace')}")
