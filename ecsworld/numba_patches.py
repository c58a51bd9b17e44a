"""The only code that depends on numba's compiler internals. It shortens the first start, and changes no result.

On a numba newer than `NEWEST_TESTED` the patches are left off, and tests/project/test_numba_patches.py fails. Raise
the version then, and see whether that file passes.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

NEWEST_TESTED = 0, 68


class LinkOnlyLibrary(JITCodeLibrary):
    """Code that is only ever linked into a kernel. numba would also optimise and assemble it by itself."""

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


class _LinkOnlyCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        codegen = self.state.targetctx.codegen()
        self.state.library = LinkOnlyLibrary(codegen, func.__qualname__)  # type: ignore[no-untyped-call]
        return super().compile_extra(func)  # type: ignore[no-untyped-call]


def njit_callee(function: Callable[..., Any], **options: Any) -> Any:
    """`numba.njit`, but quicker to compile, for a function that only compiled code calls."""
    if numba.version_info.short > NEWEST_TESTED:
        return numba.njit(**options)(function)
    compiled: Any = numba.njit(pipeline_class=_LinkOnlyCompiler, **options)(function)
    # numba would compile it again for each integer constant that it is called with.
    type_call = compiled.get_call_template
    unliteral: Any = numba.types.unliteral
    compiled.get_call_template = lambda args, keywords: type_call(tuple(map(unliteral, args)), keywords)
    return compiled
