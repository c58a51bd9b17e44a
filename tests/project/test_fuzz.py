"""scripts/fuzz.py reports what is planted in a reader, and goes on."""

import re

import pytest
from support import ROOT, linux_only, python

pytestmark = pytest.mark.slow

PLANTER = """
import os, runpy, sys, warnings
from pathlib import Path
from ecsworld.gltf import loader

def spin():
    while True:
        pass

faults = [lambda: [][0], os.abort, spin, lambda: bytearray(1 << 30), lambda: warnings.warn("planted")]
sound, parent, count = loader.unpack, os.getpid(), Path("count")

def unpack(*arguments):
    if os.getpid() != parent:
        count.write_text(done := count.read_text() + ".")
        for fault in faults[len(done) - 1 : len(done)]:
            fault()
    return sound(*arguments)

count.touch()
loader.unpack = unpack
sys.path.insert(0, sys.argv.pop(1))
runpy.run_module("fuzz", run_name="__main__")
"""


@linux_only
def test_the_fuzzer_keeps_each_kind_of_fault_and_outlives_its_worker(tmp_path):
    flags = "--cases", 20, "--seconds", 0.7, "--memory", 500, "--out", "found"
    result = python("-c", PLANTER, ROOT / "scripts", "gltf", *flags, cwd=tmp_path)
    kinds = re.findall(r"found/0-(\d+)\.glb: (.*) in ", result.stdout)
    planted = ["IndexError", "SIGABRT", "A hang", "MemoryError", "UserWarning"]
    assert kinds == [(str(number), kind) for number, kind in enumerate(planted)], result.stdout + result.stderr
    assert re.search(r"20 cases .* [1-9]\d* loaded .* [1-9]\d* were refused, 5 failed", result.stdout)
    assert result.returncode == 1 and len(list((tmp_path / "found").glob("*.glb"))) == 5


@linux_only
def test_damaged_structures_are_read_or_refused(tmp_path):
    result = python(
        ROOT / "scripts" / "fuzz.py", "structure", "--cases", 200, cwd=tmp_path, PYTHONPATH=str(ROOT / "scripts")
    )
    summary = r"200 cases .* [1-9]\d* loaded .* [1-9]\d* were refused, 0 failed"
    assert re.search(summary, result.stdout), result.stdout + result.stderr
