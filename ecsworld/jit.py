"""How kernels are compiled and where they are cached. Importing this imports numba."""

import atexit
import functools
import hashlib
import mmap
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core.caching import UserProvidedCacheLocator
from numpy.typing import DTypeLike

from ecsworld.maths import Array
from ecsworld.numba_patches import njit_callee

F = TypeVar("F", bound=Callable[..., Any])

signed = cast(Callable[[Any], int], np.int64)
"""Widens a value inside a kernel. numba's int() leaves it unsigned, and mixing the two makes a float."""
unsigned = cast(Callable[[Any], int], np.uint64)
"""Marks an index inside a kernel as not negative, which spares a test at each use."""

Scratch: TypeAlias = Any

CACHE_VARIABLE = "ECSWORLD_CACHE_DIR"
_KERNEL_SOURCES = (
    "jit.py",
    "jit_pointers.py",
    "numba_patches.py",
    "maths.py",
    "ecs/packed/field_arrays.py",
    "*/kernels/*.py",
    "props/bounds.py",
    "props/models/posing.py",
    "props/models/rig.py",
    "physics/*.py",
    "render/constants.py",
    "render/props/kernels.py",
    "voxel/block_types/liquids.py",
    "voxel/block_types/table.py",
    "voxel/column.py",
    "voxel/horizon/**/*.py",
    "voxel/layout.py",
    "voxel/meshing/*.py",
    "voxel/packing.py",
    "voxel/simd.py",
    "voxel/storage/state_edits.py",
    *(f"voxel/terrain/{name}.py" for name in ("*noise", "base", "classic", "default*", "land", "palette")),
    *(f"voxel/terrain/{name}.py" for name in ("flat", "ground_survey", "underground", "vegetation")),
    *(f"voxel/terrain/{name}.py" for name in ("biomes", "rocks", "wild_plants")),
    "voxel/visibility/*.py",
    "voxel/walls/*.py",
)

# Without numba's runtime a kernel cannot allocate, and so pays for no reference counting.
# Callers pass in the arrays that it fills.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@functools.cache
def cache_folder() -> Path:
    """Named by a hash of the sources, because numba does not notice a change to a callee in another file."""
    package = Path(__file__).resolve().parent
    digest = hashlib.sha256(f"{sys.version}{numba.__version__}".encode())
    digest.update(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    for path in sorted(path for pattern in _KERNEL_SOURCES for path in package.glob(pattern)):
        digest.update(path.read_bytes())
    name = f"kernels-{digest.hexdigest()[:16]}"
    folder = Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("ecsworld")) / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        # With nowhere to keep them, kernels are compiled at each start.
        temporary = tempfile.mkdtemp(prefix="ecsworld-")
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
        folder = Path(temporary) / name
        folder.mkdir()
    return folder


class CacheLocator(UserProvidedCacheLocator):
    """Tells numba where in `cache_folder` a kernel is cached."""

    @classmethod
    def from_function(cls, py_func: Callable[..., Any], py_file: str) -> "CacheLocator":
        # numba's own wants the source file, which an exported game does not have under that name.
        return cls(py_func, py_file)

    @classmethod
    def get_suitable_cache_subpath(cls, py_file: str) -> str:
        # numba's own is a hash of the whole path, which raises if that is not valid UTF-8.
        return Path(py_file).parent.name

    def get_source_stamp(self) -> int:
        # The folder's name already covers the sources. numba 0.62 uses their dates, and recompiles after a reinstall.
        return 0


@contextmanager
def caching_in_our_folder() -> Iterator[None]:
    """Functions decorated inside this are cached in `cache_folder`. The user's own numba code is not affected."""
    config: Any = numba.config
    previous = config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES
    config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = str(cache_folder()), f"{__name__}.{CacheLocator.__name__}"
    try:
        yield
    finally:
        config.CACHE_DIR, config.CACHE_LOCATOR_CLASSES = previous


def scratch(arrays: Mapping[str, tuple[type, Any]]) -> Scratch:
    """Zeroed arrays of the given types and shapes, as attributes of one record.

    A kernel is handed one pointer, and knows every size and offset when it is compiled. Pages that are never
    touched take no memory.
    """
    return untouched(1, np.dtype([(name, *kind) for name, kind in arrays.items()], align=True))[0]


def untouched(shape: int | tuple[int, ...], kind: DTypeLike) -> Array:
    """Zeros that take no memory until they are written. numpy would ask for huge pages, where a byte takes 2 MB."""
    size = int(np.prod(shape)) * np.dtype(kind).itemsize
    return np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), kind).reshape(shape)


def kernel(function: F) -> F:
    """Compiles a function for Python to call. It releases the GIL and checks no bounds."""
    with caching_in_our_folder():
        return cast(F, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))


def routine(function: F) -> F:
    """Compiles a function that only kernels may call."""
    return cast(F, njit_callee(function, no_cpython_wrapper=True, **_OPTIONS))
