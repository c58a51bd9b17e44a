"""Sets a uniform whose type is known only from the linked program."""

import ctypes
import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsworld.gpu import gl
from ecsworld.gpu.program import ShaderInput
from ecsworld.gpu.source import ShaderError

_LETTERS = {"FLOAT": "f", "INT": "i", "BOOL": "i", "UNSIGNED_INT": "ui"}
_C_TYPES: dict[str, Any] = {"f": ctypes.c_float, "i": ctypes.c_int, "ui": ctypes.c_uint}


@functools.cache
def layouts() -> dict[int, tuple[str, tuple[int, ...]]]:
    """For each GLSL type, its glUniform suffix and its shape."""
    found: dict[int, tuple[str, tuple[int, ...]]] = {}
    for base, letter in _LETTERS.items():
        found[getattr(gl, f"GL_{base}")] = letter, (1,)
        found |= {getattr(gl, f"GL_{base}_VEC{size}"): (letter, (size,)) for size in (2, 3, 4)}
    return found | {getattr(gl, f"GL_FLOAT_MAT{size}"): ("f", (size, size)) for size in (2, 3, 4)}


def set_uniform(name: str, uniform: ShaderInput, value: NDArray[Any]) -> None:
    """The program must be in use. A matrix is given by rows, and an array may be given in part."""
    if uniform.kind not in layouts():
        raise ShaderError(f"The uniform {name!r} is of a type that cannot be set from Python.")
    letter, shape = layouts()[uniform.kind]
    size = int(np.prod(shape))
    # A driver shortens an array whose end is never read, so there may be more than it has room for.
    is_list = uniform.length > 1 or value.ndim > len(shape)
    if value.size % size or not value.size or (value.size > size and not is_list):
        takes = f"{size} number{'s' * (size > 1)}{' for each element' * is_list}"
        raise ShaderError(f"The uniform {name!r} takes {takes}, and was given {value.size}.")
    kind = _C_TYPES[letter]
    numbers = np.ascontiguousarray(value).astype(kind)
    count, data = min(value.size // size, uniform.length), numbers.ctypes.data_as(ctypes.POINTER(kind))
    if len(shape) == 2:
        getattr(gl, f"glUniformMatrix{shape[0]}fv")(uniform.location, count, True, data)
    else:
        getattr(gl, f"glUniform{size}{letter}v")(uniform.location, count, data)
