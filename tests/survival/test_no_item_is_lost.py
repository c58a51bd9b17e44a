"""A seeded player does anything at all, and what it owns, wherever that is, must stay the same.

ECSWORLD_EXAMPLES sets how many walks there are.
"""

import os
import shutil
import subprocess
import sys
import time
from random import Random

import pytest
from item_walk import START, ItemWalk
from support import ROOT

WALKS = int(os.environ.get("ECSWORLD_EXAMPLES", "2"))


def walk_and_count(seed, folder):
    with ItemWalk(folder / f"{seed}.world", seed) as walk:
        for _ in range(70):
            done = walk.step()
            assert walk.owned() == START, f"Walk {seed}, after {done}"
            if walk.random.random() < 0.03:
                # What a kill would leave, if the autosave had come in this tick.
                walk.game.save()
                shutil.copy(walk.path, killed := folder / "killed.world")
                with ItemWalk(killed, seed, with_plugin=False) as reopened:
                    assert reopened.owned() == START, f"Walk {seed}, killed after {done}"
        return walk.reached


@pytest.mark.parametrize("first", range(0, WALKS, 2))
def test_no_item_is_lost_or_doubled(first, tmp_path):
    reached = walk_and_count(first, tmp_path) + walk_and_count(first + 1, tmp_path)
    if first == 0:
        assert len(reached) == 6, f"The walks have stopped reaching something: {reached}"


@pytest.mark.long
@pytest.mark.parametrize("seed", range(12))
def test_no_item_is_lost_or_doubled_by_a_real_kill(seed, tmp_path):
    command = [sys.executable, str(ROOT / "tests" / "item_walk.py"), str(tmp_path / "w.world"), str(seed)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"saved"
        time.sleep(Random(seed).uniform(0.2, 3))
        assert child.poll() is None
        child.kill()
    with ItemWalk(tmp_path / "w.world", seed) as reopened:
        assert reopened.owned() == START
