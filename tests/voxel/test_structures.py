"""The allocator, the column store and the swept box, against obvious versions."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from slow_controller import slide

from ecsworld.gpu.allocator import Allocator
from ecsworld.physics.sweep import overlaps, shifted, standing_box
from ecsworld.voxel.column import ChunkColumn


@given(st.lists(st.tuples(st.sampled_from(["allocate", "allocate", "free", "grow"]), st.integers(1, 20)), min_size=20))
def test_the_allocator_never_overlaps_and_fails_only_when_no_gap_fits(steps):
    allocator, line, live = Allocator(), "", []
    for action, size in [("grow", 40), *steps]:
        if action == "grow":
            line += "." * size
            allocator.grow(len(line))
        elif action == "free" and live:
            start, size = live.pop(size % len(live))
            allocator.free(start, size)
            line = line[:start] + "." * size + line[start + size :]
        elif (start := allocator.allocate(size)) is None:
            assert "." * size not in line
        else:
            assert line[start : start + size] == "." * size
            line = line[:start] + "#" * size + line[start + size :]
            live.append((start, size))
        assert allocator.used == line.count("#")
    for start, size in live:
        allocator.free(start, size)
    assert allocator.allocate(len(line)) == 0


cells = st.tuples(st.integers(0, 15), st.integers(0, 255), st.integers(0, 15))


@settings(max_examples=40)
@given(st.lists(st.tuples(cells, st.none() | cells, st.sampled_from([0, 1, 300, 65534]))))
def test_a_column_holds_what_an_array_would_and_earlier_copies_never_change(boxes):
    column, dense, history = ChunkColumn.uniform(1), np.ones((256, 16, 16), np.uint16), []
    for corner, opposite, value in boxes:
        low, high = (tuple(map(pick, corner, opposite or corner)) for pick in (min, max))
        column = column.with_box(low, high, value)
        dense[low[1] : high[1] + 1, low[2] : high[2] + 1, low[0] : high[0] + 1] = value
        history.append((column, dense.copy()))
        assert column.at(*corner) == value
    assert all(np.array_equal(column.dense(), dense) for column, dense in history)


near = st.integers(-3, 3)
obstacles = st.lists(
    st.builds(lambda x, y, z, top: (x, y, z, x + 1, y + top, z + 1), near, near, near, st.sampled_from([0.5, 1])),
    min_size=30,
    max_size=90,
)
coordinates = st.floats(-2, 2) | st.sampled_from([0.0, 0.3, 0.5, 0.7])
motions = st.tuples(*[st.floats(-6, 6) | st.sampled_from([0.0, -0.01, 1e6, -1e6])] * 3)


@settings(max_examples=150)
@given(obstacles, st.tuples(coordinates, coordinates, coordinates), motions, st.sampled_from([0, 10_000_000]))
def test_a_swept_box_goes_as_far_as_it_can_and_through_nothing(boxes, feet, motion, far):
    box = standing_box((feet[0] + far, feet[1], feet[2] - far), 0.6, 1.8)
    boxes = [other for other in (shifted(other, (far, 0, -far)) for other in boxes) if not overlaps(box, other)]
    result = slide(box, motion, lambda _: boxes, 0, False)
    for axis in (1, 0, 2):
        way = np.identity(3)[axis]
        end = shifted(box, way * result.moved[axis])
        swept = [*map(min, box[:3], end[:3]), *map(max, box[3:], end[3:])]
        assert not any(overlaps(swept, other) for other in boxes)
        if result.blocked[axis]:
            assert any(overlaps(shifted(end, way * np.sign(motion[axis]) * 1e-4), other) for other in boxes)
        else:
            assert result.moved[axis] == motion[axis]
        box = end


@given(obstacles, st.floats(-2, 2), st.floats(-2, 2), st.booleans())
def test_stepping_up_never_ends_inside_anything_or_too_high(boxes, x, z, hold_edge):
    assume(x or z)
    box = standing_box((0.5, 0, 0.5), 0.6, 1.8)
    boxes = [(0, -1, 0, 1, 0, 1), *(other for other in boxes if not overlaps(box, other))]
    result = slide(box, (x, -0.01, z), lambda _: boxes, 0.55, hold_edge)
    assert 0 <= result.moved[1] <= 0.55
    assert not any(overlaps(shifted(box, result.moved), other) for other in boxes)


@pytest.mark.parametrize(("height", "moved"), [(0.5, [1, 0.5, 0]), (1, [0.2, 0, 0])])
def test_a_slab_is_climbed_and_a_block_is_not(height, moved):
    boxes = [(-5, -1, -5, 5, 0, 5), (1, 0, 0, 2, height, 1)]
    result = slide(standing_box((0.5, 0, 0.5), 0.6, 1.8), (1, -0.01, 0), lambda _: boxes, 0.55, False)
    assert result.moved == pytest.approx(moved)
