"""A column holds the same cells, however it is stored."""

import tracemalloc

import numpy as np
import pytest

from ecsworld.voxel.column import UNEDITED, ChunkColumn


def speckled(share, height=256, dtype=np.uint16):
    random, cells = np.random.default_rng(0), np.zeros((256, 16, 16), dtype)
    chosen = random.random((height, 16, 16)) < share
    cells[:height][chosen] = random.choice([1, 77, np.iinfo(dtype).max], chosen.sum())
    return cells


@pytest.mark.parametrize("cells", [speckled(0), speckled(0.05), speckled(0.05, 40, np.uint8), speckled(1)])
def test_a_shrunk_column_reads_as_it_did(cells):
    column = ChunkColumn.from_dense(cells)
    column.compress()
    assert column.dense().dtype == cells.dtype and np.array_equal(column.dense(), cells)
    assert set(column.values().tolist()) == set(cells.ravel().tolist())
    assert [column.at(x, 17, 15) for x in range(16)] == cells[17, 15].tolist()
    assert np.array_equal(column.pages, ChunkColumn.from_dense(cells).pages)


def test_writing_to_a_shrunk_column_leaves_it_as_it_was():
    column = ChunkColumn.from_dense(speckled(0.05))
    column.compress()
    assert column.with_cell(15, 255, 15, UNEDITED - 1).at(15, 255, 15) == UNEDITED - 1
    assert np.array_equal(column.dense(), speckled(0.05))


def test_shrinking_frees_most_of_the_memory_and_a_copy_of_the_cells_does_not_take_it_back():
    cells = speckled(0.02)
    tracemalloc.start()
    try:
        column = ChunkColumn.from_dense(cells)
        column.compress()
        column.dense()
        assert tracemalloc.get_traced_memory()[0] < cells.nbytes / 5
    finally:
        tracemalloc.stop()
