"""Ground that is levelled below the top of a liquid is dry, and stays so."""

import numpy as np
import pytest
from voxel_scenes import BLOCKS

from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.terrain.landscape import Landscape
from ecsworld.voxel.terrain.levelling import Pad

NAMES = np.array([state.type.name for state in BLOCKS.states])
SEA = np.s_[:, :]
WATERS = {
    "sea": [("air", 50, 64, SEA), ("water", 50, 63, SEA)],
    "bottomless sea": [("air", 0, 64, SEA), ("water", 0, 63, SEA)],
    "frozen lake": [("water", 58, 63, SEA), ("ice", 63, 64, SEA)],
    "river along a chunk's edge": [("water", 60, 64, np.s_[:, 48:51])],
    "lake beside it": [("water", 57, 64, np.s_[:32, :])],
    "lava under the ground": [("lava", 53, 58, SEA)],
}


class Layers:
    """Stone up to y = 63 in 5 x 5 chunks, with a liquid in it. The middle chunk is (0, 0)."""

    def __init__(self, layers):
        self.cells = np.zeros((256, 80, 80), np.uint16)
        self.cells[:64] = BLOCKS.id("stone")
        for block, low, high, plan in layers:
            self.cells[low:high, *plan] = BLOCKS.id(block)

    def column(self, x, z, tree_limits=None):
        x, z = (16 * min(max(part + 2, 0), 4) for part in (x, z))
        return ChunkColumn.from_dense(np.ascontiguousarray(self.cells[:, z : z + 16, x : x + 16]))


@pytest.mark.parametrize("top", [45, 54])
@pytest.mark.parametrize("water", WATERS)
def test_the_floor_is_dry_and_no_liquid_has_an_open_side(water, top):
    landscape = Landscape(Layers(WATERS[water]), BLOCKS.states, BLOCKS.joins, BLOCKS.id("stone"))
    landscape.set_pad("house", Pad(top, 10, 6, 4, 3, 0.4))
    blocks = NAMES[np.block([[landscape.column((x, z)).dense()[:70] for x in range(-2, 3)] for z in range(-2, 3)])]
    room = blocks[:, 36:40, 39:45]
    assert (room[top + 1 :] == "air").all() and np.isin(room[top], ("stone", "ice")).all()
    liquid, air = np.isin(blocks, ("water", "lava")), blocks == "air"
    assert liquid.any() and not (liquid[1:] & air[:-1]).any()
    for axis in (1, 2):
        wet, dry = liquid.swapaxes(0, axis), air.swapaxes(0, axis)
        assert not (wet[1:] & dry[:-1] | wet[:-1] & dry[1:]).any()


def test_it_stays_dry_when_the_water_around_it_is_stirred(new_game, tmp_path):
    well = '[[props]]\nmodel = "ecsworld:well"\nposition = [155, 55, -61]\nlevel_ground = true'
    (tmp_path / "s.toml").write_text(f"[player]\nposition = [155, 70, -61]\nflying = true\n{well}")
    game = new_game(scene=tmp_path / "s.toml", terrain="default", seed=42)
    layer = [(x, 62, z) for x in range(148, 163) for z in range(-68, -53)]
    before = list(map(game.voxels.get, layer))
    assert set(before) == {"air", "stone", "water"}
    for cell, block in zip(layer, before, strict=True):
        game.voxels.set(cell, block)
    game.tick(30)
    assert list(map(game.voxels.get, layer)) == before
    assert {game.voxels.get((155, y, -61)) for y in range(55, 64)} == {"air"}
