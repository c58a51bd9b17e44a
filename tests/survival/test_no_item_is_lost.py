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


@pytest.mark.parametrize("seed", range(WALKS))
def test_no_item_is_lost_or_doubled(seed, tmp_path):
    with ItemWalk(tmp_path / "w.world", seed) as walk:
        for _ in range(70):
            done = walk.step()
            assert walk.owned() == START, done
            if walk.random.random() < 0.03:
                # What a kill would leave, if the autosave had come in this tick.
                walk.game.save()
                shutil.copy(walk.path, killed := tmp_path / "killed.world")
                with ItemWalk(killed, seed, with_plugin=False) as reopened:
                    assert reopened.owned() == START, done
        if seed == 0:
            assert len(+walk.reached) == 5, f"The walk has stopped reaching something: {walk.reached}"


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
