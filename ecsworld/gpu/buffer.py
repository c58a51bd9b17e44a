"""Buffers, vertex arrays and uniform blocks."""

import functools
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld.gpu import gl
from ecsworld.gpu.device import delete, generate, is_software


class Buffer:
    """A buffer object. Writes bind it to the copy target, so they change no vertex array's state."""

    def __init__(self, data: NDArray[Any] | None = None) -> None:
        self.id = generate("Buffers")
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, self.id)
        if data is not None:
            self.replace(data, gl.GL_STATIC_DRAW)

    def replace(self, data: NDArray[Any], usage: int | None = None) -> None:
        data = np.ascontiguousarray(data)
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, self.id)
        gl.glBufferData(gl.GL_COPY_WRITE_BUFFER, data.nbytes, data.ctypes.data, usage or gl.GL_STREAM_DRAW)

    def reserve(self, size: int) -> None:
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, self.id)
        gl.glBufferData(gl.GL_COPY_WRITE_BUFFER, size, None, gl.GL_DYNAMIC_DRAW)

    def write(self, offset: int, data: NDArray[Any]) -> None:
        """Some drivers first wait for every draw that reads this buffer."""
        data = np.ascontiguousarray(data)
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, self.id)
        gl.glBufferSubData(gl.GL_COPY_WRITE_BUFFER, offset, data.nbytes, data.ctypes.data)

    def copy_from(self, other: "Buffer", size: int, offset: int = 0) -> None:
        gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, other.id)
        gl.glBindBuffer(gl.GL_COPY_WRITE_BUFFER, self.id)
        gl.glCopyBufferSubData(gl.GL_COPY_READ_BUFFER, gl.GL_COPY_WRITE_BUFFER, 0, offset, size)

    def delete(self) -> None:
        delete("Buffers", self.id)


class BufferWriter:
    """Writing to a buffer in use makes some drivers, such as Apple's, wait for the GPU. A copy is only queued."""

    def __init__(self) -> None:
        # To a software renderer, a copy is only more work.
        self._staging = None if is_software() else Buffer()

    def write(self, buffer: Buffer, offset: int, data: NDArray[Any]) -> None:
        if self._staging is None:
            buffer.write(offset, data)
        elif data.nbytes:
            # This orphans the old storage, so it does not wait for the last copy either.
            self._staging.replace(data)
            buffer.copy_from(self._staging, data.nbytes, offset)

    def delete(self) -> None:
        if self._staging is not None:
            self._staging.delete()


class VertexArray:
    def __init__(self, indices: Buffer | None = None) -> None:
        self._id = generate("VertexArrays")
        self.bind()
        if indices is not None:
            self.read_indices(indices)

    def read_indices(self, indices: Buffer) -> None:
        self.bind()
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, indices.id)

    def bind(self) -> None:
        gl.glBindVertexArray(self._id)

    def read_floats(self, buffer: Buffer, sizes: dict[int, int], per_instance: bool = False) -> None:
        """Reads interleaved floats: sizes gives, in order, how many go to each attribute location."""
        self.bind()
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, buffer.id)
        offset = 0
        for location, size in sizes.items():
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, size, gl.GL_FLOAT, False, 4 * sum(sizes.values()), offset)
            gl.glVertexAttribDivisor(location, per_instance)
            offset += 4 * size

    def delete(self) -> None:
        delete("VertexArrays", self._id)


_MEMBER = re.compile(r"^\s+(vec4|ivec4|mat4) (\w+)(?:\[(\d+)\])?;", re.MULTILINE)
_TYPES = {"vec4": (np.float32, (4,)), "ivec4": (np.int32, (4,)), "mat4": (np.float32, (4, 4))}


@functools.cache
def _declaration(source: Path) -> str:
    return source.read_text(encoding="utf-8").partition("layout(std140")[2].partition("}")[0]


class UniformBlock:
    """A std140 block, laid out from the GLSL file that declares it. These types need no padding."""

    def __init__(self, source: Path) -> None:
        declaration = _declaration(source)
        members = [
            (name, _TYPES[kind][0], ((int(count),) if count else ()) + _TYPES[kind][1])
            for kind, name, count in _MEMBER.findall(declaration)
        ]
        self._data = np.zeros(1, members)
        self._members = {name: self._data[name][0] for name, _, _ in members}
        # Callers give matrices by rows. Some drivers mishandle row_major, so they are stored by columns.
        for kind, name, _ in _MEMBER.findall(declaration):
            if kind == "mat4":
                self._members[name] = self._members[name].swapaxes(-1, -2)
        self._buffer = Buffer()
        self.upload()

    def __setitem__(self, name: str, value: Any) -> None:
        self._members[name][...] = value

    def __getitem__(self, name: str) -> NDArray[Any]:
        member: NDArray[Any] = self._members[name]
        return member

    def copy_from(self, other: "UniformBlock") -> None:
        self._data.view(np.uint8)[:] = other._data.view(np.uint8)

    def upload(self) -> None:
        self._buffer.replace(self._data)

    def bind(self, binding: int) -> None:
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, binding, self._buffer.id)

    def delete(self) -> None:
        self._buffer.delete()
