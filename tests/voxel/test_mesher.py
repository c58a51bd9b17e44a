"""The mesher against a slow reference, and against faces counted by hand."""

from collections import Counter
from operator import add

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from voxel_scenes import BLOCKS, WAYS, build, column, empty, reference_light, scenes, unpack

from ecsworld.voxel import layout
from ecsworld.voxel.block_types.liquids import surface_height
from ecsworld.voxel.meshing.builder import build_chunk


def state_at(cells, cell, below="air"):
    if not 0 <= cell[1] < 256:
        return BLOCKS.states[BLOCKS.id(below if cell[1] < 0 else "air")]
    return BLOCKS.states[cells[tuple(cell)]]


def surface(cells, cell, x, z):
    """In sixteenths, by the rule that bodies swim by."""
    return 16 * surface_height(lambda *step: state_at(cells, tuple(map(add, cell, step))), x, z)


def shows(cells, cell, face, below):
    if all(
        state_at(cells, tuple(map(add, cell, way)), below).closed >> (side ^ 1) & 1 for side, way in enumerate(WAYS)
    ):
        return False
    if face.inset:
        return True
    x, y, z = cell
    dx, dy, dz = WAYS[face.direction]
    own, beside = state_at(cells, cell), state_at(cells, (x + dx, y + dy, z + dz), below)
    if own.type.shape == "liquid":
        if beside.type is own.type:
            return False
        if face.direction == layout.UP and any(surface(cells, cell, x, z) < 16 for x in (0, 1) for z in (0, 1)):
            return True
    if beside.closed >> (face.direction ^ 1) & 1:
        return False
    if own.type.draw == beside.type.draw == "foliage":
        return dx + dy + dz > 0
    return not (beside is own and own.type.shape == "cube")


@settings(max_examples=30)
@given(scenes(largest=16), st.sampled_from(["air", "bedrock"]))
def test_exactly_the_faces_that_show_are_built(cells, below):
    expected = Counter(
        (cell, face.direction)
        for cell in map(tuple, (np.argwhere(cells[16:32, :, 16:32]) + np.array([16, 0, 16])).tolist())
        for face in state_at(cells, cell).faces
        if shows(cells, cell, face, below)
    )
    assert Counter((quad.cell, quad.direction) for quad in unpack(build(cells, below).quads)) == expected


@settings(max_examples=20)
@given(scenes(("air", "stone", "stone", "lamp", "torch"), largest=12))
def test_each_corner_averages_the_light_and_counts_the_blocks_around_it(cells):
    sky, glow = reference_light(cells)
    for quad in unpack(build(cells).quads)[::5]:
        if state_at(cells, quad.cell).type.shape != "cube" or quad.cell[1] == 0:
            continue
        front = np.add(quad.cell, WAYS[quad.direction])
        right, up = np.array(layout.RIGHTS[quad.direction]), np.array(layout.UPS[quad.direction])
        for corner, (u, v) in enumerate([(-1, -1), (1, -1), (1, 1), (-1, 1)]):
            around = [tuple(front + step) for step in (u * right, v * up, u * right + v * up)]
            names = [state_at(cells, cell).type.name for cell in around]
            side_u, side_v, diagonal = (name == "stone" for name in names)
            assert quad.openness[corner] == (0 if side_u and side_v else 3 - side_u - side_v - diagonal)
            clear = [name in ("air", "torch") for name in names]
            clear[2] &= clear[0] or clear[1]
            reached = [tuple(front), *(cell for cell, is_clear in zip(around, clear, strict=True) if is_clear)]
            for levels, found in ((sky, quad.sky), (glow, quad.glow)):
                assert abs(found[corner] - 4 * np.mean([levels[cell] for cell in reached])) < 1


@settings(max_examples=10)
@given(scenes(("stone", "water", "water[level=7]", "water[level=3]", "water[level=1]", "lava[level=5]"), largest=10))
def test_each_corner_of_a_liquid_is_as_high_as_its_surface_there(cells):
    for quad in unpack(build(cells).quads):
        if state_at(cells, quad.cell).type.shape != "liquid" or quad.direction == layout.DOWN:
            continue
        axes = np.array([layout.RIGHTS[quad.direction], layout.UPS[quad.direction], WAYS[quad.direction]])
        for top, (u, v) in zip(quad.tops, [(-1, -1), (1, -1), (1, 1), (-1, 1)], strict=True):
            x, _, z = ((u, v, 1) @ axes + 1) // 2
            assert top == surface(cells, quad.cell, x, z)


def test_a_stream_is_one_slope_with_no_face_inside_it():
    cells = empty()
    cells[16:20, 9, 19:22] = cells[16:20, 10, 19] = cells[16:20, 10, 21] = BLOCKS.id("stone")
    cells[16:20, 10, 20] = [BLOCKS.id(name) for name in ("water", *(f"water[level={n}]" for n in (7, 6, 5)))]
    quads = [quad for quad in unpack(build(cells).quads) if quad.cell[1:] == (10, 20)]
    assert [quad.tops[:2] for quad in quads if quad.direction == layout.UP] == [[14, 14], [14, 13], [13, 11], [11, 9]]
    assert [(quad.cell[0], quad.tops[2]) for quad in quads if quad.direction != layout.UP] == [(16, 14), (19, 9)]


@settings(max_examples=10)
@given(scenes(largest=12))
def test_quads_lie_in_their_sub_chunk_and_group(cells):
    built = build(cells)
    places = [place for place, count in np.ndenumerate(built.counts) for _ in range(count)]
    for quad, (section, group) in zip(unpack(built.quads), places, strict=True):
        block = state_at(cells, quad.cell).type
        assert quad.cell[1] // 16 == section
        if block.draw == "blended":
            assert group == layout.GROUP_BLENDED
        elif block.shape == "plant":
            assert group == layout.GROUP_PLANTS
        elif block.draw == "opaque":
            assert group == layout.GROUP_OPAQUE + quad.direction
        else:
            assert group in (layout.GROUP_MASKED + quad.direction, layout.GROUP_INNER)


def test_flat_ground_is_one_face_a_block_with_none_on_any_border():
    cells = empty()
    cells[:, :64] = BLOCKS.id("stone")
    quads = unpack(build(cells, "bedrock").quads)
    assert len(quads) == 256
    assert {(q.cell[1], q.direction, *q.sky, *q.openness) for q in quads} == {(63, layout.UP, *[60] * 4, *[3] * 4)}


def test_a_side_of_grass_wears_its_top_only_above_more_grass():
    cells = empty()
    cells[20, 11, 20] = cells[21, 10, 20] = BLOCKS.id("grass")
    quads = build(cells).quads
    layers = {
        quad.direction: words[3] >> layout.LAYER_SHIFT
        for quad, words in zip(unpack(quads), quads, strict=True)
        if quad.cell == (20, 11, 20)
    }
    assert layers[layout.EAST] == layers[layout.UP] != layers[layout.WEST] == layers[layout.NORTH]


def test_every_face_of_a_wide_floor_has_its_own_light():
    cells = empty()
    cells[:, 9] = BLOCKS.id("stone")
    cells[28, 10, 30] = BLOCKS.id("torch")
    _, glow = reference_light(cells)
    floor = [quad for quad in unpack(build(cells).quads) if (quad.cell[1], quad.direction) == (9, layout.UP)]
    assert len(floor) == 256
    for quad in floor:
        x, _, z = quad.cell
        assert quad.glow[0] == glow[x - 1 : x + 1, 10, z : z + 2].sum()


def test_the_surface_of_water_lies_below_the_top_of_its_block():
    cells = empty()
    cells[20, 10:12, 20] = BLOCKS.id("water")
    quads = {(quad.cell[1], quad.direction): quad for quad in unpack(build(cells).quads)}
    assert len(quads) == 10
    assert (quads[11, layout.UP].inset, quads[11, layout.EAST].v, quads[10, layout.EAST].v) == (2, (0, 14), (0, 16))


@pytest.mark.parametrize(("block", "faces"), [("torch[facing=north]", 24), ("poppy", 2)])
def test_a_chunk_full_of_the_most_detailed_blocks_fits(block, faces):
    assert len(build(empty() + BLOCKS.id(block)).quads) == 16 * 256 * 16 * faces


def test_only_the_sub_chunk_that_changed_gets_a_new_digest():
    cells = empty()
    cells[20, 5, 20] = cells[20, 100, 20] = BLOCKS.id("glass")
    before = build(cells).digests
    cells[20, 100, 20] = BLOCKS.id("red_glass")
    after = build(cells).digests
    assert [section for section in range(16) if before[section]] == [0, 6]
    assert [section for section in range(16) if before[section] != after[section]] == [6]


def test_the_digest_changes_when_the_same_quads_move_to_another_group():
    cells = empty()
    cells[20, 5, 20] = BLOCKS.id("glass")
    around = [column(cells[x : x + 16, :, z : z + 16]) for z in (0, 16, 32) for x in (0, 16, 32)]
    blended = BLOCKS.table._replace(face_groups=np.full_like(BLOCKS.table.face_groups, layout.GROUP_BLENDED))
    before, after = (build_chunk((1, 1), around, table, 0) for table in (BLOCKS.table, blended))
    assert sorted(before.quads.tolist()) == sorted(after.quads.tolist())
    assert before.digests[0] != after.digests[0]
