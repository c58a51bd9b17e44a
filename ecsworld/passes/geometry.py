"""A drawing's geometry on the GPU, bound to its program's vertex inputs."""

import numpy as np

from ecsworld.errors import did_you_mean
from ecsworld.gpu import gl
from ecsworld.gpu.buffer import Buffer, VertexArray
from ecsworld.gpu.program import ShaderInput
from ecsworld.gpu.source import ShaderError
from ecsworld.gpu.uniforms import layouts
from ecsworld.passes.passes import PassGeometry


class GpuPassGeometry:
    def __init__(self, geometry: PassGeometry, inputs: dict[str, ShaderInput]) -> None:
        _check(geometry, inputs)
        self.source, self.inputs = geometry, inputs
        self._buffers = [] if geometry.indices is None else [Buffer(geometry.indices)]
        self._vertices = VertexArray(*self._buffers)
        for arrays, per_instance in ((geometry.vertices, False), (geometry.instances, True)):
            if used := {inputs[name].location: array for name, array in arrays.items() if name in inputs}:
                self._buffers.append(Buffer(np.hstack(list(used.values()))))
                sizes = {location: array.shape[1] for location, array in used.items()}
                self._vertices.read_floats(self._buffers[-1], sizes, per_instance)

    def draw(self, mode: str) -> None:
        geometry, shape = self.source, getattr(gl, f"GL_{mode.upper()}")
        self._vertices.bind()
        if geometry.indices is None:
            gl.glDrawArraysInstanced(shape, 0, geometry.vertex_count, geometry.instance_count)
        else:
            gl.glDrawElementsInstanced(shape, len(geometry.indices), gl.GL_UNSIGNED_INT, None, geometry.instance_count)

    def delete(self) -> None:
        self._vertices.delete()
        for buffer in self._buffers:
            buffer.delete()


def _check(geometry: PassGeometry, inputs: dict[str, ShaderInput]) -> None:
    given = [*geometry.vertices, *geometry.instances]
    for name, each in inputs.items():
        if name not in given:
            raise ShaderError(f"set_geometry gave no array for the input {name!r}.{did_you_mean(name, given)}")
        letter, shape = layouts().get(each.kind, ("", ()))
        if letter != "f" or len(shape) != 1 or each.length != 1:
            raise ShaderError(f"The input {name!r} must be a float, vec2, vec3 or vec4.")
