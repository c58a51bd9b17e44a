"""A linked shader program. pyglet's own rejects buffer samplers and unsigned integers."""

import ctypes
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecsworld.gpu import gl
from ecsworld.gpu.device import new_program
from ecsworld.gpu.source import ShaderError, ShaderSource

_LOG_SIZE = 4096
_INT_SETTERS, _FLOAT_SETTERS = ({size: f"glUniform{size}{kind}" for size in range(1, 5)} for kind in "if")
_Matrix = ctypes.c_float * 16


class ShaderInput(NamedTuple):
    """A uniform or an attribute that a program uses."""

    location: int
    kind: int
    length: int
    """1, unless it is an array."""


class Program:
    def __init__(self, name: str, vertex: ShaderSource, fragment: ShaderSource, units: Mapping[str, int]) -> None:
        """units gives the texture unit of each sampler, and the binding point of each uniform block."""
        self._id = new_program()
        self._locations: dict[str, int] = {}
        for kind, source in ((gl.GL_VERTEX_SHADER, vertex), (gl.GL_FRAGMENT_SHADER, fragment)):
            shader = gl.glCreateShader(kind)
            data = ctypes.create_string_buffer(source.text.encode())
            gl.glShaderSource(shader, 1, ctypes.cast(data, ctypes.POINTER(ctypes.c_char)), None)
            gl.glCompileShader(shader)
            log = _error_log(shader, gl.GL_COMPILE_STATUS, gl.glGetShaderiv, gl.glGetShaderInfoLog)
            gl.glAttachShader(self._id, shader)
            gl.glDeleteShader(shader)
            if log is not None:
                self.delete()
                raise ShaderError(source.explain(log) or f"{name}: The graphics driver rejected it.")
        gl.glLinkProgram(self._id)
        if (log := _error_log(self._id, gl.GL_LINK_STATUS, gl.glGetProgramiv, gl.glGetProgramInfoLog)) is not None:
            self.delete()
            raise ShaderError(f"{name}: {' '.join(log.split()).removeprefix('error: ')}")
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
        getattr(gl, _INT_SETTERS[len(values)])(self._location(name), *values)

    def set(self, name: str, *values: float) -> None:
        """Sets a float or a vector. The program must be in use."""
        getattr(gl, _FLOAT_SETTERS[len(values)])(self._location(name), *values)

    def set_matrix(self, name: str, matrix: NDArray[Any]) -> None:
        values = _Matrix.from_buffer_copy(np.ascontiguousarray(matrix, np.float32).data)
        gl.glUniformMatrix4fv(self._location(name), 1, True, values)

    def uniforms(self) -> dict[str, ShaderInput]:
        """The active uniforms that are not in a block."""
        return self._active_inputs(gl.GL_ACTIVE_UNIFORMS, gl.glGetActiveUniform, gl.glGetUniformLocation)

    def attributes(self) -> dict[str, ShaderInput]:
        return self._active_inputs(gl.GL_ACTIVE_ATTRIBUTES, gl.glGetActiveAttrib, gl.glGetAttribLocation)

    def delete(self) -> None:
        # OpenGL defers deleting a program that is in use.
        gl.glUseProgram(0)
        gl.glDeleteProgram(self._id)

    def _active_inputs(
        self, counted: int, describe: Callable[..., None], locate: Callable[..., int]
    ) -> dict[str, ShaderInput]:
        count, length, kind, name = gl.GLint(), gl.GLint(), gl.GLenum(), ctypes.create_string_buffer(_LOG_SIZE)
        gl.glGetProgramiv(self._id, counted, count)
        found = {}
        for index in range(count.value):
            describe(self._id, index, _LOG_SIZE, None, length, kind, name)
            if (location := locate(self._id, name)) >= 0:
                found[name.value.decode().removesuffix("[0]")] = ShaderInput(location, kind.value, length.value)
        return found

    def _location(self, name: str) -> int:
        if name not in self._locations:
            self._locations[name] = gl.glGetUniformLocation(self._id, name.encode())
        return self._locations[name]


def _error_log(target: int, status: int, query: Callable[..., None], read_log: Callable[..., None]) -> str | None:
    ok = gl.GLint()
    query(target, status, ok)
    if ok.value:
        return None
    log = ctypes.create_string_buffer(_LOG_SIZE)
    read_log(target, _LOG_SIZE, None, log)
    return log.value.decode(errors="replace")
