"""What block_types/__init__.py promises about adding a shape."""

from ecsworld.voxel.block_types.boxes import Box, Form
from ecsworld.voxel.block_types.definitions import AIR_TYPE, block_type
from ecsworld.voxel.block_types.flattening import build_table
from ecsworld.voxel.block_types.shapes import SHAPES, BlockShape
from ecsworld.voxel.block_types.states import states_of
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.meshing.builder import build_chunk
from ecsworld.voxel.visibility.sorting import heights


def test_one_row_adds_a_shape_made_of_boxes(monkeypatch):
    monkeypatch.setitem(SHAPES, "mat", BlockShape(lambda _: Form((Box((0, 0, 0), (16, 1, 16)),)), sound="cloth"))
    (rug,) = states_of(block_type("rug", {"shape": "mat"}))
    assert rug.collision == ((0, 0, 0, 1, 1 / 16, 1),) and rug.type.sound == "cloth"

    around = [ChunkColumn.uniform(0)] * 9
    around[4] = around[4].with_cell(3, 10, 3, 1)
    quads = build_chunk((0, 0), around, build_table([*states_of(AIR_TYPE), rug], {"rug": 0}), 0).quads
    assert len(quads) == 6 and heights(quads).min() == 10 + 1 / 16
