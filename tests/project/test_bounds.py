"""Kernels check no bounds, so a stray index would corrupt memory without failing a test."""

import pytest
from support import ROOT, python

pytestmark = pytest.mark.slow


@pytest.mark.long
def test_the_kernel_tests_pass_with_bounds_checks_on():
    files = [f"tests/voxel/test_{name}.py" for name in ("caves", "culling", "generating", "light", "mesher")]
    files += ["tests/physics/test_triangles.py", "tests/occluders/test_rooms.py"]
    files += ["tests/horizon", "tests/world_map"]
    result = python("-m", "pytest", "-qx", "-p", "no:cacheprovider", *files, cwd=ROOT, NUMBA_BOUNDSCHECK="1")
    assert result.returncode == 0, result.stdout + result.stderr


def test_that_switch_does_catch_a_stray_index():
    code = (
        "import numba, numpy; from ecsworld.jit import routine\n"
        "read = routine(lambda array, index: array[index])\n"
        "numba.njit(lambda array: read(array, 4))(numpy.zeros(8)[:4])"
    )
    assert "IndexError" in python("-c", code, NUMBA_BOUNDSCHECK="1").stderr
