"""Blocks as a .glb."""

import itertools
from collections import Counter

import numpy as np
import pytest
from khronos import validate

from ecsworld import Blocks, EcsworldError, Region
from ecsworld.colors import linear
from ecsworld.gltf import bounds, load_model
from ecsworld.voxel.block_types import textures
from ecsworld.voxel.block_types.built_in import built_in_blocks, built_in_state
from ecsworld.voxel.layout import NORMALS, RIGHTS, UPS
from ecsworld.voxel.structures.meshes import quads

NEAREST = 0x2600
UNJOINED = [
    *("air", "air", "stone", "stone", "oak_log[axis=x]", "glass", "red_glass", "brick_slab", "brick_slab[half=top]"),
    *("red_carpet", "torch", "oak_door[facing=east,half=lower,hinge=right]", "oak_trapdoor[open=true]", "lantern"),
]


def exported(region, folder):
    region.save(folder / "it.glb")
    model = load_model(folder / "it.glb")
    assert model.warnings == model.unused == []
    return model


def row(*blocks):
    return Region.from_array(np.arange(len(blocks)).reshape(-1, 1, 1), blocks)


def quad_count(model):
    return sum(len(part.indices) // 6 for part in model.meshes[0])


def every_block():
    names = list(built_in_blocks())
    cells = np.zeros((len(names) // 16 + 1) * 16, int)
    cells[: len(names) + 1] = np.arange(1, len(names) + 2)
    return Region.from_array(np.kron(cells.reshape(-1, 1, 16), [[[1, 0]], [[0, 0]]]), ["air", *names, "color_123456"])


def texels_of(cell, face):
    """For each texel of a face: its middle in the world, in 32nds, and where it is in the texture."""
    normal, right, up = (np.array(ways[face.direction]) for ways in (NORMALS, RIGHTS, UPS))
    middle = np.multiply(cell, 32) + 16 + normal * (16 - 2 * face.inset)
    u, v = np.mgrid[slice(*face.u), slice(*face.v)].reshape(2, -1)
    column, line = (v, u) if face.turned else (u, 15 - v)
    column = 15 - column if face.texture.endswith("|mirrored") else column
    places = middle + np.outer(2 * u - 15, right) + np.outer(2 * v - 15, up)
    return dict(zip(map(tuple, places.tolist()), zip(column.tolist(), line.tolist(), strict=True), strict=True))


def slow_texels(region):
    """A face shows unless the block beside it covers all of it, with what is opaque or with its own kind."""
    states, found = {cell: built_in_state(region[cell]) for cell in np.ndindex(region.size)}, Counter()
    for cell, state in states.items():
        for face in state.faces if state else ():
            beside, own = tuple(np.add(cell, NORMALS[face.direction]).tolist()), texels_of(cell, face)
            other, covered = states.get(beside), set()
            if other and (other.type.draw == "opaque" or other.type is state.type):
                covered.update(*(texels_of(beside, f) for f in other.faces if f.direction == face.direction ^ 1))
            if not own.keys() <= covered:
                found.update((face.texture.partition("|")[0], NORMALS[face.direction], *each) for each in own.items())
    return found


def mesh_texels(model, size):
    found = Counter()
    for part in model.meshes[0]:
        corners = (part.positions + np.multiply(size, (0.5, 0, 0.5))).reshape(-1, 4, 3) * 32
        for (a, b, _, d), (p, q, _, s), normal in zip(
            corners, part.uv0.reshape(-1, 4, 2), part.normals[::4], strict=True
        ):
            assert np.cross(b - a, d - a) @ normal > 0
            steps = [(np.arange(n) + 0.5) / n for n in (round(np.abs(end - a).sum() / 2) for end in (b, d))]
            shares = np.array(list(itertools.product(*steps)))
            places = np.rint(a + shares @ (b - a, d - a)).astype(int).tolist()
            texels = ((p + shares @ (q - p, s - p)) % 1 * 16).astype(int).tolist()
            name, normal = model.materials[part.material].name, tuple(map(int, normal))
            found.update((name, normal, tuple(x), tuple(t)) for x, t in zip(places, texels, strict=True))
    return found


def test_every_texel_is_where_a_slow_mesher_puts_it(tmp_path, monkeypatch):
    monkeypatch.setattr(quads, "_TILE", 3)
    region = Region.from_array(np.random.default_rng(2).integers(0, len(UNJOINED), (5, 4, 4)), UNJOINED)
    region[:3, 0, :2], region[:2, 3, :3] = "oak_log[axis=x]", "brick_slab"
    assert mesh_texels(exported(region, tmp_path), region.size) == slow_texels(region)


@pytest.mark.parametrize("block", ["stone", "glass", "oak_leaves", "color_ff8000"])
def test_a_solid_box_is_six_quads_around_the_middle_of_its_floor(tmp_path, block):
    model = exported(Region((5, 3, 4), block), tmp_path)
    box = bounds(model)
    assert (quad_count(model), box.min.tolist(), box.max.tolist()) == (6, [-2.5, 0, -2], [2.5, 3, 2])


def test_air_and_cells_of_none_have_no_faces(tmp_path):
    model = exported(row("stone", "air", None, "stone"), tmp_path)
    assert quad_count(model) == 12 and [each.name for each in model.materials] == ["stone"]


def test_only_the_top_of_deep_water_is_lowered(tmp_path):
    sides, top = exported(Region((2, 3, 2), "water"), tmp_path).meshes[0]
    assert np.unique(sides.positions[:, 1]).tolist() == [0, 2, 2.875] and sides.normals[:, 1].max() == 0
    assert top.positions[:, 1].tolist() == [2.875] * 4


def test_materials_follow_how_their_blocks_are_drawn(tmp_path):
    model = exported(row("stone", "oak_leaves", "poppy", "red_glass", "air", "water", "lamp"), tmp_path)
    looks = {(each.name, each.alpha_mode, any(each.emissive)) for each in model.materials}
    assert looks == {
        *(("stone", "OPAQUE", False), ("oak_leaves", "MASK", False), ("poppy", "MASK", False)),
        *(("red_glass", "BLEND", False), ("water", "BLEND", False), ("lamp", "OPAQUE", True)),
    }
    for each in model.materials:
        pixels, ours = model.images[each.base_color_texture.image].pixels, textures.built_in(each.name)
        assert each.base_color_texture.sampler.mag_filter == NEAREST and each.metallic == 0
        assert (pixels[..., 3] == ours[..., 3]).all() and (pixels == ours)[ours[..., 3] > 0].all()
        assert each.double_sided or each.name != "poppy"


def test_colour_blocks_are_one_primitive_in_their_exact_colours(tmp_path):
    (part,) = exported(row("color_010203", "color_ffd9a0"), tmp_path).meshes[0]
    assert np.allclose(np.unique(part.colors[:, :3], axis=0), [linear("#010203"), linear("#ffd9a0")], atol=1e-5)


def test_fences_are_joined(tmp_path):
    positions = exported(row("oak_fence", "oak_fence"), tmp_path).meshes[0][0].positions
    assert 0 in positions[:, 0] and np.abs(positions[:, 0]).max() < 1


def test_a_plugins_block_has_its_own_texture(new_game, tmp_path):
    game = new_game(plugins=[lambda app: app.resource(Blocks).add("ruby", np.full((16, 16, 3), (200, 0, 9)))])
    game.voxels.set((0, 70, 0), "ruby")
    (image,) = exported(game.voxels.read((0, 70, 0), (0, 70, 0)).rotated(), tmp_path).images
    assert (image.pixels == (200, 0, 9, 255)).all()


def test_a_mesh_with_too_many_faces_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(quads, "MAX_QUADS", 11)
    with pytest.raises(EcsworldError, match=r"it\.glb.*over 11 faces"):
        row("stone", "air", "stone").save(tmp_path / "it.glb")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_every_block_passes_the_khronos_validator(tmp_path, user_environment):
    # It has more vertices than 16 bits can number.
    many = Region.from_array(np.indices((30, 8, 30)).sum(axis=0) % 2, ["air", "color_808080"])
    for name, region in {"every": every_block(), "many": many}.items():
        region.save(tmp_path / f"{name}.glb")
    assert "missing" not in [each.name for each in load_model(tmp_path / "every.glb").materials]
    result = validate([tmp_path / "every.glb", tmp_path / "many.glb"], tmp_path, user_environment)
    assert (result.returncode, result.stdout.count(": valid")) == (0, 2), result.stdout + result.stderr
