"""The only code that depends on numba's compiler internals. It shortens the first start, and changes no result.

On a numba newer than `NEWEST_TESTED` the patches are left off, and tests/project/test_numba_patches.py fails. Raise
the version then, and see whether that file passes.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from types import CodeType, SimpleNamespace
from typing import Any

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.targetconfig import ConfigStack
from numba.core.typed_passes import NopythonRewrites
from numba.core.types.functions import BaseFunction
from numba.core.untyped_passes import InlineClosureLikes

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
        with _remembering_call_types():
            return super().compile_extra(func)  # type: ignore[no-untyped-call]

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()  # type: ignore[no-untyped-call]
        # There is no array expression to rewrite, since one would allocate, and seldom a closure to inline.
        needless: set[type] = {NopythonRewrites}
        if not any(isinstance(constant, CodeType) for constant in self.state.func_id.code.co_consts):
            needless.add(InlineClosureLikes)
        pipeline.passes = [step for step in pipeline.passes if step[0] not in needless]
        pipeline.finalize()
        return [pipeline]


_call_types: dict[Hashable, tuple[Any, Any]] = {}
_find_call_type = BaseFunction.get_call_type


def _call_type(function: Any, context: Any, args: Any, keywords: Any) -> Any:
    """numba tries every template of an operator or a built-in function again, several times for each use."""
    flags: Any = ConfigStack.top_or_none()
    if keywords or flags is None:
        return _find_call_type(function, context, args, keywords)
    # An implementation is compiled with its caller's options.
    key = function, tuple(args), flags.nrt, flags.error_model
    if key not in _call_types:
        signature = _find_call_type(function, context, args, keywords)
        _call_types[key] = signature, function.get_impl_key(signature)
    signature, implementation = _call_types[key]
    function._impl_keys[signature.args] = implementation
    return signature


@contextmanager
def _remembering_call_types() -> Iterator[None]:
    """The compiler's lock is held meanwhile, so the user's own numba code is not affected."""
    functions: Any = BaseFunction
    previous, functions.get_call_type = functions.get_call_type, _call_type
    try:
        yield
    finally:
        functions.get_call_type = previous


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
