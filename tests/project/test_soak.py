"""The long check in scripts/soak.py can fail, and only when it should."""

import importlib

import pytest
from support import ROOT, linux_only

pytestmark = pytest.mark.draws

LEVEL = {"MB": 600, "heap": 400, "objects": 600_000, "buffers": 245, "entities": 350, "threads": 10, "files": 13}


@pytest.fixture
def soaking(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    return lambda name: importlib.import_module(f"soaking.{name}")


@pytest.mark.parametrize(
    ("name", "each_round"),
    [("MB", 8), ("heap", 2), ("objects", 400), ("buffers", 0.2), ("entities", 1), ("threads", 0.2), ("files", 1)],
)
def test_a_steady_leak_is_named(soaking, name, each_round):
    (found,) = soaking("judging").leaks([LEVEL | {name: LEVEL[name] + int(each_round * n)} for n in range(30)])
    assert name in found


def test_caches_that_fill_and_a_passing_peak_are_no_leak(soaking):
    samples = [{name: value + 1000 * min(n, 9) for name, value in LEVEL.items()} for n in range(30)]
    samples[-1]["MB"] += 500
    assert soaking("judging").leaks(samples) == []
    with pytest.raises(ValueError, match="rounds"):
        soaking("judging").leaks(samples[:3])


@linux_only
def test_what_is_planted_is_counted_and_the_actions_still_import(soaking, game, monkeypatch):
    measuring = soaking("measuring")
    monkeypatch.setattr(measuring, "_LONGEST_GAP", 500)
    before = measuring.measure(game.world)
    with measuring.planted_leaks(game.world):
        grown = {name: value - before[name] for name, value in measuring.measure(game.world).items()}
    assert [grown[name] for name in ("buffers", "textures", "entities", "files")] == [1, 0, 1, 1]
    assert soaking("driver").Driver
