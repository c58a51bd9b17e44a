"""How kernels are compiled and where they are cached. Importing this imports numba."""

import atexit
import functools
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs

F = TypeVar("F", bound=Callable[..., Any])

signed = cast(Callable[[Any], int], np.int64)
"""Widens a value inside a kernel. numba's int() leaves it unsigned, and mixing the two makes a float."""

CACHE_VARIABLE = "ECSWORLD_CACHE_DIR"
_KERNEL_SOURCES = (
    "jit.py",
    "models/posing.py",
    "models/rig.py",
    "physics/*.py",
    "render/constants.py",
    "render/instances.py",
    "voxel/**/*.py",
)

# Without numba's runtime a kernel cannot allocate, and so pays for no reference counting.
# Callers pass in the arrays that it fills.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@functools.cache
def cache_folder() -> Path:
    """Named for the sources, because numba does not notice a change to a callee in another file."""
    package = Path(__file__).resolve().parent
    digest = hashlib.sha256(f"{package}{sys.version}{numba.__version__}".encode(errors="replace"))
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


@contextmanager
def caching_in_our_folder() -> Iterator[None]:
    """Functions decorated inside this are cached with ours. The user's own numba code is left alone."""
    config: Any = numba.config
    previous, config.CACHE_DIR = config.CACHE_DIR, str(cache_folder())
    try:
        yield
    finally:
        config.CACHE_DIR = previous


def kernel(function: F) -> F:
    """Compiles a function for Python to call. It releases the GIL and checks no bounds."""
    with caching_in_our_folder():
        return cast(F, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))


def routine(function: F) -> F:
    """Compiles a function that only kernels may call."""
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
    compiled: Any = numba.njit(**options)(function)
    # numba would compile it again for each integer constant that it is called with.
    type_call = compiled.get_call_template
    unliteral: Any = numba.types.unliteral
    compiled.get_call_template = lambda args, keywords: type_call(tuple(map(unliteral, args)), keywords)
    return cast(F, compiled)
