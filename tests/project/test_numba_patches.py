"""Fails when the installed numba no longer takes a patch, which would otherwise only slow the first start."""

import operator

import numba
import pytest
from numba.core.types.functions import BaseFunction

from ecsworld import numba_patches
from ecsworld.jit import cache_folder, routine
from ecsworld.numba_patches import LinkOnlyLibrary
from ecsworld.physics.matrices import update_matrices


@pytest.fixture(scope="module")
def compiled_versions():
    double = routine(lambda number: 2 * number)
    assert numba.njit(lambda: double(1) + double(20))() == 42
    return list(double.overloads.values())


def test_a_routine_is_compiled_once_for_all_constants(compiled_versions):
    assert len(compiled_versions) == 1


def test_a_routine_is_not_assembled_by_itself(compiled_versions):
    library = compiled_versions[0].library
    assert isinstance(library, LinkOnlyLibrary), "See NEWEST_TESTED in numba_patches.py"
    assert not numba.core.registry.cpu_target.target_context.codegen()._engine.is_symbol_defined(
        compiled_versions[0].fndesc.mangled_name
    )


def test_the_type_of_an_operation_is_looked_up_once_and_numba_is_left_as_it_was(monkeypatch):
    original, asked = BaseFunction.get_call_type, []

    def find(function, context, args, keywords):
        asked.append(function.typing_key)
        return original(function, context, args, keywords)

    monkeypatch.setattr(numba_patches, "_find_call_type", find)
    monkeypatch.setattr(numba_patches, "_call_types", {})
    cube = routine(lambda number: number * number * number)
    assert numba.njit(lambda: cube(1.5))() == 3.375
    assert asked.count(operator.mul) == 1 and BaseFunction.get_call_type is original


def test_a_routine_may_have_a_closure():
    @routine
    def twice_plus(number, more):
        def add(value):
            return value + more

        return add(number) + add(number)

    assert numba.njit(lambda: twice_plus(20, 1))() == 42


def test_kernels_are_cached_in_our_folder_and_other_code_is_not():
    assert update_matrices.stats.cache_path == str(cache_folder() / "physics")
    assert not numba.config.CACHE_LOCATOR_CLASSES and str(cache_folder()) != numba.config.CACHE_DIR
