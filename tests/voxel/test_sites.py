"""The villages, ruins and dungeons of the default terrain, as generated."""

import functools
import hashlib
import itertools
import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from far_builds import key_at, surveyed

from ecsworld.blocks.ids import BlockIds
from ecsworld.horizon.far_sites import sampler_with_sites
from ecsworld.voxel.column import UNEDITED
from ecsworld.voxel.horizon.tile import TileKey
from ecsworld.voxel.joining.rules import follow_up, without_lone_halves
from ecsworld.voxel.layout import AIR, SIZE
from ecsworld.voxel.terrain.default import DefaultTerrain
from ecsworld.voxel.terrain.ground_sampler import GroundSampler
from ecsworld.voxel.terrain.ground_survey import CLEAR
from ecsworld.voxel.terrain.landscape import Landscape
from ecsworld.voxel.terrain.site_ground import SiteGround
from ecsworld.voxel.terrain.sites.block_ids import built_in_ids
from ecsworld.voxel.terrain.sites.dice import Dice
from ecsworld.voxel.terrain.sites.grid import CHUNKS, SiteGrid
from ecsworld.voxel.terrain.sites.plans import blocks_of, plan_file
from ecsworld.voxel.terrain.sites.site import chunks_of
from ecsworld.voxel.terrain.version_2 import DefaultTerrain2

KINDS = ("village", "ruin", "dungeon")
SEEDS = (0, 1, 3)
"""Their nearest villages are cold, temperate and in the desert."""
SQUARES = list(itertools.product(range(-3, 3), repeat=2))


def block_id(name):
    return built_in_ids().id(name.removeprefix("ecsworld:"))


@functools.cache
def terrain_of(seed):
    return DefaultTerrain2(seed, block_id)


@functools.cache
def by_id(trait):
    return np.array([trait(state) for state in built_in_ids().states])


def name(state):
    return state.type.name


def is_tree(state):
    return state.type.tree


def light(state):
    return state.light


def is_cube(state):
    return state.type.shape == "cube"


def is_plant(state):
    return state.type.shape in ("plant", "empty")


class Land:
    """The chunks round the nearest site of a kind, with it and without, indexed [y, z, x]."""

    def __init__(self, seed, kind):
        terrain = terrain_of(seed)
        self.site = terrain.sites.nearest(kind, 0, 0)
        keys = np.array(list(chunks_of(self.site, 6)))
        xs, zs = (range(low, high + 1) for low, high in zip(keys.min(axis=0), keys.max(axis=0), strict=True))
        self.x, self.z = xs[0] * SIZE, zs[0] * SIZE
        self.cells, self.bare = (
            np.block([[column(x, z).dense()[:160] for x in xs] for z in zs])
            for column in (terrain.column, functools.partial(DefaultTerrain.column, terrain))
        )

    def box(self, part):
        (x, y, z), (height, depth, width) = part.corner, part.ids.shape
        x, z = x - self.x, z - self.z
        return np.s_[y : y + height, z : z + depth, x : x + width]

    def where(self, block):
        return (by_id(name) == block)[self.cells]


land_at = functools.cache(Land)


def test_a_world_gives_the_built_in_blocks_the_ids_that_sites_use(game):
    states = built_in_ids().states
    assert [it.saved_text for it in game.world.resource(BlockIds).states[: len(states)]] == [
        it.saved_text for it in states
    ]


def test_the_dice_are_splitmix64():
    assert Dice().below(2**64) == 0xE220A8397B1DCDAF
    percents = Dice(-5, 2**40).percents((100, 100))
    assert (percents.min(), percents.max()) == (0, 99) and abs(percents.mean() - 49.5) < 1


def test_the_sites_of_a_seed_never_change():
    """A save holds only edits. By names, since ids move when a block is added."""
    digest, texts = hashlib.sha256(), [state.saved_text for state in built_in_ids().states]
    for site in filter(None, (terrain_of(seed).sites.site_in(square) for seed in SEEDS for square in SQUARES)):
        digest.update(repr((site.kind, site.position, [tuple(area) for area in site.clearings])).encode())
        digest.update(b"" if site.paving is None else site.paving.paved.tobytes())
        for corner, ids, _ in site.parts:
            present, first, places = np.unique(ids.ravel(), return_index=True, return_inverse=True)
            names = [texts[number] if number != UNEDITED else "" for number in present[first.argsort()].tolist()]
            digest.update(repr((corner, ids.shape, names)).encode() + first[places].astype("<u2").tobytes())
    assert digest.hexdigest()[:16] == "e5eac5cceed70bf8"


def test_chunks_are_the_same_in_any_order_and_on_any_thread():
    terrain = terrain_of(1)
    keys = list(chunks_of(terrain.sites.nearest("village", 0, 0), 6))
    fresh = DefaultTerrain2(1, block_id)
    with ThreadPoolExecutor(4) as pool:
        columns = list(pool.map(lambda key: fresh.column(*key), keys[::-1]))
    assert all(column.equals(terrain.column(*key)) for key, column in zip(keys[::-1], columns, strict=True))


@pytest.mark.parametrize("seed", SEEDS)
def test_sites_keep_to_their_squares_and_away_from_the_origin_and_are_near_enough(seed):
    sites = terrain_of(seed).sites
    for square in SQUARES:
        for x, z in chunks_of(site, 6) if (site := sites.site_in(square)) else ():
            assert (x // CHUNKS, z // CHUNKS) == square
            assert max(x * SIZE, -(x * SIZE + 15), z * SIZE, -(z * SIZE + 15)) > 300
    distances = {}
    for kind in KINDS:
        distances[kind] = math.hypot(*sites.nearest(kind, 0, 0).position[::2])
        everywhere = [site for square in SQUARES if (site := sites.site_in(square)) and site.kind == kind]
        assert distances[kind] == min(math.hypot(*site.position[::2]) for site in everywhere)
    assert distances["village"] < 600 and min(distances["ruin"], distances["dungeon"]) < 600


def test_nothing_is_found_in_an_endless_sea():
    class Sea(SiteGround):
        def overview(self, chunk_x, chunk_z, side):
            return np.full((side, side), -1)

    assert SiteGrid(0, Sea(terrain_of(0)), 300).nearest("village", 0, 0) is None


@pytest.mark.parametrize("kind", KINDS)
def test_every_plan_can_be_built_in_every_style(kind):
    file = plan_file(kind)
    assert set(file.styles) == {"temperate", "cold", "desert"}
    for plan, style in itertools.product(file.plans.values(), itertools.chain(*file.styles.values())):
        assert np.array_equal(blocks_of(plan, style, 0) == UNEDITED, plan.letters == ord("_"))
        assert "stairs" in built_in_ids().states[style.id("S")].type.name


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", SEEDS)
def test_the_land_keeps_its_ground_and_water_and_no_tree_meets_a_building(seed, kind):
    land = land_at(seed, kind)
    is_built = np.zeros(land.cells.shape, bool)
    for part in land.site.parts:
        is_built[land.box(part)] |= part.ids != UNEDITED
        assert part.buried or not by_id(is_tree)[land.cells[land.box(part)]].any()
    changed = (land.cells != land.bare) & ~is_built
    old, new = land.bare[changed], land.cells[changed]
    was_felled = by_id(is_tree)[old] | (old == block_id("mossy_cobblestone")) | by_id(is_plant)[old]
    was_paved = (new == block_id("dirt_path")) & by_id(is_cube)[old]
    assert (was_felled | was_paved).all()
    assert not (land.bare[is_built] == block_id("water")).any()
    x, y, z = land.site.position
    stack = land.cells[y - 1 : y + 2, z - land.z, x - land.x]
    assert by_id(is_plant)[stack].tolist() == [False, True, True]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_village_has_all_that_it_should_joined_and_whole(seed):
    land = land_at(seed, "village")
    names = by_id(name)
    contents = [set(names[part.ids[part.ids != UNEDITED]].tolist()) for part in land.site.parts]
    houses = [blocks for blocks in contents if "bed" in blocks]
    assert 5 <= len(houses) <= 10
    assert all({"workbench", "furnace", "lantern", "glass_pane"} <= blocks for blocks in houses)
    assert {"old_chest", "farmland", "wheat_crop", "carrot_crop", "water"} <= set().union(*contents)
    assert {0: "spruce_door", 1: "oak_door", 3: "sandstone"}[seed] in set().union(*contents)
    assert land.where("dirt_path").sum() > 150

    joins = built_in_ids().joins
    cells = np.ascontiguousarray(land.cells[60:110].transpose(2, 0, 1))
    assert (without_lone_halves(cells, joins) == UNEDITED).all()
    for part in land.site.parts:
        if joins.kinds[part.ids].any() and part.ids.shape[1] > 1:
            # A fence does not join a bank of earth beside it.
            built = np.pad(np.where(part.ids == UNEDITED, AIR, land.cells[land.box(part)]), 1).transpose(2, 0, 1).copy()
            plain = joins.plain[built]
            patch = follow_up(np.zeros_like(plain), plain, joins, exact=False, is_pasted=False)
            inner = np.s_[1:-1, 1:-1, 1:-1]
            assert np.array_equal(np.where(patch == UNEDITED, plain, patch)[inner], built[inner])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_dungeon_is_dark_and_sealed_but_for_its_shaft(seed):
    land = land_at(seed, "dungeon")
    rooms, shaft = (part for part in land.site.parts if part.buried)
    cells = land.cells[land.box(rooms)]
    assert not by_id(light)[cells[rooms.ids != UNEDITED]].any()
    is_open = np.pad((rooms.ids != UNEDITED) & ~by_id(is_cube)[cells], 1)
    outside = np.pad(rooms.ids == UNEDITED, 1, constant_values=True)
    leaks = sum((is_open & np.roll(outside, step, axis)).sum() for axis in range(3) for step in (-1, 1))
    assert leaks == 1
    assert land.where("ladder").sum() > len(shaft.ids) and land.where("cobweb").sum() > 10
    loot = {built_in_ids().states[number].properties["loot"] for number in land.cells[land.where("old_chest")]}
    assert loot == {"dungeon"}


def test_scattering_sees_a_village():
    land, blocks = land_at(1, "village"), built_in_ids()
    sampler = GroundSampler(Landscape(terrain_of(1), blocks.states, lambda: blocks.joins, block_id("stone")))
    _, z, x = land.where("bed").nonzero()

    def finished(steps):
        try:
            while True:
                next(steps)
        except StopIteration as done:
            return done.value

    x, z = x + land.x, z + land.z
    quick, exact = finished(sampler.surveyed_sites(x, z, np.zeros(0))), finished(sampler.sites(x, z))
    assert (exact.state == CLEAR).any() and all(map(np.array_equal, quick, exact))


def test_far_land_has_the_buildings_and_not_the_felled_trees():
    land = land_at(1, "village")
    sampler, (x, _, z) = sampler_with_sites(terrain_of(1)), land.site.position
    drawn = np.zeros_like(land.cells)
    depth, width = drawn.shape[1:]
    for tile_x in range(land.x // 64 - 1, (land.x + width) // 64 + 1):
        for tile_z in range(land.z // 64 - 1, (land.z + depth) // 64 + 1):
            west, north = tile_x * 64 - land.x, tile_z * 64 - land.z
            boxes = sampler.sample(TileKey(0, tile_x, tile_z)).boxes + np.array([west, 0, north] * 2 + [0])
            for x0, y0, z0, x1, y1, z1, block in boxes.clip(0).tolist():
                drawn[y0:y1, z0:z1, x0:x1] = block
    for part in land.site.parts:
        box = land.box(part)
        is_seen = (part.ids == land.cells[box]) & by_id(is_cube)[land.cells[box]]
        assert np.array_equal(by_id(name)[drawn[box][is_seen]], by_id(name)[part.ids[is_seen]])
        assert not by_id(is_tree)[drawn[box]].any()
        assert (drawn[box][part.ids == AIR] == AIR).all()
    for level in (2, 3):
        boxes = sampler.sample(TileKey(level, x >> 6 + level, z >> 6 + level)).boxes
        assert 5 <= (boxes[:, 6] == block_id("plaster")).sum() < 50


def test_far_land_shows_only_what_an_edit_changes_in_a_village(new_game):
    game, land = new_game(terrain="default", seed=1), land_at(1, "village")
    y, z, x = np.argwhere(land.where("brick_wall"))[0].tolist()
    x, z = x + land.x, z + land.z
    game.voxels.set((x, y + 1, z), "gold_block")
    generated = sampler_with_sites(terrain_of(1)).sample(key := key_at(0, x, z))
    shown = surveyed(game).patch_for(key)(generated)
    assert np.array_equal(shown.heights, generated.heights)
    x, z = x - key.corner[0], z - key.corner[1]
    assert shown.boxes.tolist() == [
        *generated.boxes.tolist(),
        [x, y + 1, z, x + 1, y + 2, z + 1, block_id("gold_block")],
    ]
