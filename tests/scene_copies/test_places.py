"""Where scatter puts its copies."""

import hashlib
import math

import numpy as np
import pytest
from copied_scenes import by_place, least_distance, places, repeat, scatter, table
from live_scenes import box, prop
from old_terrain import version_1

from ecsworld import Terrains
from ecsworld.components import Prop, Transform
from ecsworld.scene_copies.copies import SceneCopies
from ecsworld.scene_copies.following import finished
from ecsworld.scene_copies.placing import footprints
from ecsworld.scene_copies.placing.hashing import split_mix
from ecsworld.scene_copies.placing.scattering import ScatterRequest, _candidates
from ecsworld.scene_copies.placing.scattering import scatter as pick
from ecsworld.voxel.storage.store import VoxelStore
from ecsworld.voxel.terrain.ground_sampler import GroundSampler
from ecsworld.voxel.terrain.ground_survey import CLEAR, STEEP, TRUNK, UNKNOWN, WET, survey_ground

FOREST = prop(scatter=scatter(60, 20), height=[1, 2])


class Anywhere:
    def judge(self, x, z, radii, heights):
        yield
        return np.zeros(len(x), int), np.zeros(len(x))


def test_the_stream_is_split_mix_64():
    assert split_mix(0, np.arange(2)).tolist() == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@pytest.mark.parametrize("spacing", [1.5, None])
def test_batches_give_what_trying_each_point_in_turn_gives(spacing):
    request = ScatterRequest(7, 150, 3, -9, 14, spacing, 0.5, 1, (1, 2))
    stream, kept = _candidates(request, 0, 5000), []
    for x, z, size in zip(stream.x, stream.z, stream.sizes, strict=True):
        radius = spacing / 2 if spacing else size / 2
        if len(kept) < 150 and all(math.hypot(x - a, z - b) >= radius + other for a, b, other in kept):
            kept.append((x, z, radius))
    assert finished(pick(request, Anywhere())).x.tolist() == [x for x, _, _ in kept] and len(kept) == 150


def test_a_count_that_cannot_fit_packs_nearly_as_densely_as_random_placing_can():
    found = finished(pick(ScatterRequest(7, 1_000_000, 0, 0, 50, 4, 0, 0, (1, 1)), Anywhere()))
    assert len(found.x) * 2**2 / 50**2 > 0.54


def test_the_crowding_map_changes_no_place(monkeypatch):
    request = ScatterRequest(7, 5000, 3, -9, 40, None, 0.5, 1, (1, 2))
    found = finished(pick(request, Anywhere())).numbers
    monkeypatch.setattr("ecsworld.scene_copies.placing.scattering.MAX_RATIO", 0)
    assert found[-1] > 100_000 and found.tolist() == finished(pick(request, Anywhere())).numbers.tolist()


def test_the_grid_finds_every_touch_with_turned_boxes_of_any_size():
    random = np.random.default_rng(0)
    boxes = footprints.circles(*random.uniform(-40, 40, (2, 50)), 0, 0, 1)
    angles, sizes = random.uniform(0, 7, 50), 10 ** random.uniform(-1, 1.4, (2, 50))
    boxes["cos"], boxes["sin"], boxes["half_length"], boxes["half_width"] = np.cos(angles), np.sin(angles), *sizes
    x, z = random.uniform(-50, 50, (2, 500))
    local = (x[:, None] - boxes["x"] + 1j * (z[:, None] - boxes["z"])) * np.exp(-1j * angles)
    gaps = np.hypot(np.maximum(abs(local.real) - sizes[0], 0), np.maximum(abs(local.imag) - sizes[1], 0))
    found = footprints.FootprintGrid(boxes, 1).touching(x, z, np.ones(500))
    assert set(zip(*found, strict=True)) == set(zip(*np.nonzero(gaps < 1), strict=True))


def test_the_survey_and_the_chunks_agree_with_the_landscape(new_game):
    landscape = new_game(terrain="default", plugins=[version_1]).world.resource(VoxelStore).landscape
    random = np.random.default_rng(1)
    x, z = (random.integers(-150, 150, (2, 150, 1)) * 16 + random.integers(1, 15, (2, 150, 60))).reshape(2, -1)
    state, top, block = survey_ground(landscape.terrain, x, z)
    exact = finished(GroundSampler(landscape).sites(x, z))
    assert set(state.tolist()) == {CLEAR, WET, STEEP, TRUNK, UNKNOWN}
    clear = state == CLEAR
    assert (exact.state[clear] == CLEAR).all() and (exact.top[clear] == top[clear]).all()
    assert {str(landscape.states[each]) for each in block[clear & (block != exact.block)]} <= {"stone"}
    assert clear.sum() > 0.9 * (exact.state == CLEAR).sum()
    assert exact.top[::20].tolist() == [landscape.surface(*each) for each in zip(x[::20], z[::20], strict=True)]


def test_the_survey_of_version_2_knows_of_its_sites(new_game):
    landscape = new_game(terrain="default").world.resource(VoxelStore).landscape
    middle_x, _, middle_z = map(int, landscape.terrain.sites.nearest("village", 0, 0).position)
    x, z = np.random.default_rng(1).integers(-70, 70, (2, 2000)) + np.array([[middle_x], [middle_z]])
    found = finished(GroundSampler(landscape).surveyed_sites(x, z, np.zeros(0, np.int64)))
    exact, clear = finished(GroundSampler(landscape).sites(x, z)), found.state == CLEAR
    assert (exact.state[clear] == CLEAR).all() and (exact.top[clear] == found.top[clear]).all()
    assert (survey_ground(landscape.terrain, x, z)[1] != found.top)[clear].any()


@pytest.mark.parametrize(
    ("plugins", "radius", "digest"),
    [([], 60, "8a230d4a1d35e572"), ([version_1], 60, "8a230d4a1d35e572"), ([version_1], 900, "4feec7072d0c6d19")],
)
def test_copies_stand_on_open_grass_and_saved_worlds_rely_on_where(live, plugins, radius, digest):
    text = prop(scatter=scatter(80, radius, 4, on='"grass"'), height=[1, 2], sink=0.25)
    game = live.open(text, terrain="default", seed=3, plugins=plugins)
    found = places(game)
    assert (
        len(found) == 80
        and least_distance(found) >= 4
        and np.linalg.norm(np.array(found)[:, ::2], axis=1).max() <= radius
    )
    for x, y, z in found:
        assert game.voxels.get((x, y, z)) == "grass" and y % 1 == 0.75 and "log" not in game.voxels.get((x, y + 1, z))
    transforms = [game.world.get(entity, Transform) for entity in by_place(game).values()]
    turns, sizes = [round(each.rotation.y, 6) for each in transforms], [round(each.scale.y, 6) for each in transforms]
    assert len(set(turns)) == 80 and 1 <= min(sizes) < 1.2 and 1.8 < max(sizes) <= 2
    ids = next(iter(game.world.resource(SceneCopies).groups.values())).ids.tolist()
    assert hashlib.sha256(repr((found, turns, sizes, ids)).encode()).hexdigest()[:16] == digest


def test_places_follow_the_seed_and_not_the_count_the_order_or_the_digging(live):
    other = prop(position=[100, 0], scatter=scatter(60, 20), height=[1, 2])
    first = places(live.open(FOREST))
    live.game.voxels.fill((-20, 60, -20), (20, 63, 20), "water")
    live.save(other + FOREST.replace("60", "90") + prop(position=[0, 50]))
    now = places(live.game)
    assert set(first) < set(now) and len(now) == 151
    assert not {(round(x - 100, 6), y, z) for x, y, z in now} & set(first)
    assert not set(places(live.open(FOREST, seed=1))) & set(first)


def test_copies_keep_off_props_each_other_the_start_and_water(live):
    box(live.folder / "wall.glb", size=(16, 1, 1))
    box(live.folder / "rock.glb", size=(2, 2, 2))
    tables = [
        prop(model='"wall.glb"', position=[0, 6], rotation=90),
        prop(scatter=scatter(120, 14, None)),
        prop(model='"rock.glb"', scatter=scatter(8, 14, None)),
        table("blocks", **{"from": [-14, 63, -14], "to": [14, 63, -10], "block": '"water"'}),
    ]
    start = "[player]\nposition = [5, 0]\n"
    game = live.open(start + "".join(tables))
    small, rocks = places(game, model="box.glb"), places(game, model="rock.glb")
    assert (len(small), len(rocks)) == (120, 8)
    assert least_distance(small) > 2**0.5 and least_distance(small, rocks) > 1.5 * 2**0.5
    assert least_distance(small + rocks, [(5, 0, 0)]) > 2 and min(z for _, _, z in small + rocks) >= -9
    assert not [x for x, _, z in small if abs(x) < 1.2 and -2 < z < 14]
    assert set(places(live.open(start + "".join(tables[::-1])))) == set(places(game))


def test_a_height_fills_a_room_under_the_ground_and_stands_on_its_floor_props(live):
    box(live.folder / "floor.glb", size=(4, 0.25, 4))
    room = table("blocks", **{"from": [-8, 50, -8], "to": [7, 54, 7], "block": '"air"'})
    floor = prop(model='"floor.glb"', position=[2, 50, -6], repeat=repeat((2, 1, 4), (4, 0, 4)))
    game = live.open(room + floor + prop(position=[0, 52, 0], scatter=scatter(25, 30)) + FOREST)
    inside = [place for place in places(game, model="box.glb") if place[1] < 60]
    assert len(inside) == 25 and len(places(game, model="box.glb")) == 85
    assert all(max(abs(x), abs(z)) < 7.3 and y == (50.25 if x > 0 else 50) for x, y, z in inside)


def test_a_height_fills_a_room_that_is_a_carving_prop_and_keeps_off_its_walls(live):
    room = prop(model='"room.glb"', position=[0, 50.25, 0], carve="true")
    box(live.folder / "room.glb", size=(9, 4, 7))
    inside = places(live.open(room + prop(position=[0, 52, 0], scatter=scatter(8, 30))), model="box.glb")
    assert len(inside) == 8 and all(abs(x) < 4 and y == 50.25 and abs(z) < 3 for x, y, z in inside)


def test_a_plugins_terrain_is_read_too(live):
    def generate(chunk):
        chunk[chunk.y < 40 + 3 * (chunk.x // 16 % 2)] = "sand"

    def steps(app):
        app.resource(Terrains).add("steps", generate)

    game = live.open(FOREST, plugins=[steps], terrain="steps")
    found = places(game)
    assert len(found) == 60 and all(1 <= x % 16 < 15 for x, _, _ in found), "not at the edge of a step"
    assert all([game.voxels.get((x, y + up, z)) for up in (-1, 0)] == ["sand", "air"] for x, y, z in found)


def test_a_count_that_does_not_fit_is_explained_until_it_does(live, caplog):
    pond = table("blocks", **{"from": [0, 63, -9], "to": [9, 63, 9], "block": '"water"'})
    game = live.open(pond + prop(scatter=scatter(5000, 8, 3)))
    fitted = len(game.world.query(Prop))
    assert 5 < fitted < 20 and f"props[0].scatter: Only {fitted} of the 5,000 fit." in live.pinned()
    assert "% is water" in live.pinned() and "spacing of 3" in live.pinned()
    live.save(pond + prop(scatter=scatter(3, 8, 3, on='"sand"')))
    assert "None of the 3 fit" in live.pinned() and "is not sand" in live.pinned()
    live.save(pond + prop(scatter=scatter(3, 8, 3)))
    assert live.pinned() == "" and len(game.world.query(Prop)) == 3


def test_check_counts_the_copies_that_fit(live, ecsworld, caplog):
    lamps = table("lights", parent='"row"') + table("entities", position=[4, 4])
    row = prop("row", position=[20, 0], repeat=repeat((3, 1, 2), (2, 0, 2)))
    fitted = len(places(live.open('[world]\nterrain = "flat"\n' + row + lamps + prop(scatter=scatter(900, 6)))))
    result = ecsworld("check", "scene.toml")
    assert f"OK, with {fitted} props, 6 lights and 1 entity; 1 warning." in result.out
    assert f"Only {fitted - 6} of the 900 fit" in result.err


def blocks(low, high, block):
    return table("blocks", **{"from": list(low), "to": list(high), "block": f'"{block}"'})


@pytest.mark.parametrize("block", ["bricks", "oak_log", "80%bricks,20%air"])
def test_footprints_keep_off_walls_but_stand_on_paths_and_under_bridges(live, block):
    box(live.folder / "hut.glb", size=(4, 2, 4))
    wall, path = blocks((-30, 64, 0), (30, 68, 0), block), blocks((-30, 63, 4), (30, 63, 30), "gravel")
    huts = prop(model='"hut.glb"', scatter=scatter(150, 12, 0))
    found = places(live.open(wall + path + blocks((-30, 70, -6), (30, 70, -6), "stone") + huts))
    along = [z for _, y, z in found if y == 64]
    assert not [z for z in along if -(8**0.5) < z < 1 + 8**0.5]
    assert any(4 < z < 5 for z in along) and any(-9 < z < -7 for z in along)


def test_copies_fill_a_hollowed_box_around_its_pillar_and_stand_on_its_roof(live):
    house = blocks((-9, 64, -9), (8, 70, 8), "bricks") + blocks((-8, 65, -8), (7, 69, 7), "air")
    box(live.folder / "hut.glb", size=(4, 2, 4))
    inside = prop(model='"hut.glb"', position=[0, 66, 0], scatter=scatter(60, 7, 0))
    game = live.open(house + blocks((2, 65, 2), (2, 69, 2), "stone") + inside + prop(scatter=scatter(5, 6)))
    huts = places(game, model="hut.glb")
    assert [y for _, y, _ in huts] == [65] * 60 and least_distance(huts, [(2.5, 0, 2.5)]) > 8**0.5 + 0.5
    assert [y for _, y, _ in places(game, model="box.glb")] == [71] * 5


@pytest.mark.parametrize("root", [table("entities", name='"a"'), prop("a", height=[0.25, 1])])
def test_a_footprint_covers_the_children(live, root):
    box(live.folder / "hay.glb")
    child = prop(model='"hay.glb"', parent='"b"', height=2, repeat=repeat((1, 2, 1), (0, 2, 0)))
    between = table("entities", name='"b"', parent='"a"', position=[1, 0, 0])
    game = live.open(f"{root}scatter = {scatter(12, 16, None)}\n{between}{child}")
    lowest = [place for place in places(game, model="hay.glb") if place[1] == 64]
    assert len(lowest) == 12 and least_distance(lowest) >= 8**0.5


def test_on_may_name_a_liquid(live):
    game = live.open(blocks((3, 62, -5), (12, 63, 4), "water") + prop(scatter=scatter(8, 12, None, on='"water"')))
    found = places(game)
    assert len(found) == 8 and all(3.7 < x < 12.3 and 63.5 < y < 64 and abs(z) < 4.3 for x, y, z in found)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (table("lights", rnage=3), "Did you mean 'range'?"),
        (prop("a", model='"gone.glb"') + prop(parent='"a"'), "There is no file 'gone.glb'"),
        (table("structures", file='"box.glb"'), "Put it under [[props]], as `model`."),
        (table("block", block='"air"'), "Did you mean 'blocks'?"),
        (table("entities", **{"components.Door": "{}"}), "A Door swings a model"),
    ],
)
def test_check_reports_a_mistake_together_with_a_scatter_that_does_not_fit(live, ecsworld, mistake, message):
    live.path.write_text('[world]\nterrain = "flat"\n' + prop(scatter=scatter(900, 6)) + mistake, encoding="utf-8")
    errors = ecsworld("check", "scene.toml").err
    assert message in errors and "of the 900 fit" in errors and "Name it" not in errors
