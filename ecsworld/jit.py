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
from types import SimpleNamespace
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import caching
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

F = TypeVar("F", bound=Callable[..., Any])

signed = cast(Callable[[Any], int], np.int64)
"""Widens a value inside a kernel. numba's int() leaves it unsigned, and mixing the two makes a float."""

Scratch: TypeAlias = Any

CACHE_VARIABLE = "ECSWORLD_CACHE_DIR"
_KERNEL_SOURCES = (
    "jit.py",
    "props/bounds.py",
    "props/models/posing.py",
    "props/models/rig.py",
    "physics/*.py",
    "render/constants.py",
    "render/props/kernels.py",
    "voxel/**/*.py",
)

# Without numba's runtime a kernel cannot allocate, and so pays for no reference counting.
# Callers pass in the arrays that it fills.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@functools.cache
def cache_folder() -> Path:
    """Named for the sources, because numba does not notice a change to a callee in another file."""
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


@contextmanager
def caching_in_our_folder() -> Iterator[None]:
    """Functions decorated inside this are cached with ours. The user's own numba code is left alone."""
    config: Any = numba.config
    locator = vars(caching).get("UserProvidedCacheLocator") or vars(caching)["_UserProvidedCacheLocator"]
    # numba would name the subfolder for a hash of the whole path, and raise on one that is not valid UTF-8.
    locator.get_suitable_cache_subpath = staticmethod(lambda file: Path(file).parent.name)
    # Older versions go by a source's date, and would compile it again after a reinstall. The folder's name is enough.
    locator.get_source_stamp = lambda self: 0
    previous, config.CACHE_DIR = config.CACHE_DIR, str(cache_folder())
    try:
        yield
    finally:
        config.CACHE_DIR = previous
        del locator.get_suitable_cache_subpath, locator.get_source_stamp


def scratch(arrays: Mapping[str, tuple[type, Any]]) -> Scratch:
    """Zeroed arrays of the given types and shapes, as attributes of one record.

    A kernel is handed one pointer, and knows every size and offset when it is compiled. Pages that are never
    touched take no memory.
    """
    record = np.dtype([(name, *kind) for name, kind in arrays.items()], align=True)
    # numpy would ask for huge pages, of which one touched byte takes 2 MB.
    return np.frombuffer(mmap.mmap(-1, record.itemsize, access=mmap.ACCESS_COPY), record)[0]


def kernel(function: F) -> F:
    """Compiles a function for Python to call. It releases the GIL and checks no bounds."""
    with caching_in_our_folder():
        return cast(F, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))


class _Unassembled(JITCodeLibrary):
    """A routine's code, which is only ever linked into a kernel.

    numba would optimise and assemble it by itself, and again in each caller on the way up.
    """

    @property
    def codegen(self) -> Any:
        # numba would give an address to code that has none.
        return SimpleNamespace(set_env=lambda name, env: None) if self._finalized else self._codegen

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()  # type: ignore[no-untyped-call]
        return 0


class _RoutineCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        codegen = self.state.targetctx.codegen()
        self.state.library = _Unassembled(codegen, func.__qualname__)  # type: ignore[no-untyped-call]
        return super().compile_extra(func)  # type: ignore[no-untyped-call]


def routine(function: F) -> F:
    """Compiles a function that only kernels may call."""
    options: dict[str, Any] = {**_OPTIONS, "no_cpython_wrapper": True}
    # That compiler leans on numba's internals, so it is used only with the version that it was tried with.
    if numba.__version__.startswith("0.68."):
        options["pipeline_class"] = _RoutineCompiler
    compiled: Any = numba.njit(**options)(function)
    # numba would compile it again for each integer constant that it is called with.
    type_call = compiled.get_call_template
    unliteral: Any = numba.types.unliteral
    compiled.get_call_template = lambda args, keywords: type_call(tuple(map(unliteral, args)), keywords)
    return cast(F, compiled)
