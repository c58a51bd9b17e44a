"""Chunks around a ChunkLoader are loaded and simulated, and meshed only near the camera."""

import random

import pytest

from ecsworld import App, Settings, Voxels, add_parts
from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.components import Body, Chunk, ChunkLoader, Parent, SubChunkMesh, Transform
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.testing import Game
from ecsworld.voxel.storage.store import VoxelStore


def loaded(game, kind=Chunk):
    game.settle()
    return {(chunk.x, chunk.z) for _, (chunk,) in game.world.query(kind)}


def square(x, z, reach=1):
    return {(x + dx, z + dz) for dx in range(-reach, reach + 1) for dz in range(-reach, reach + 1)}


def test_far_from_the_camera_blocks_tick_and_bodies_fall_and_nothing_is_meshed(new_game):
    game = new_game(draw=True)
    game.world.spawn(ChunkLoader(1), Transform((1608, 64, 8)))
    game.world.spawn(Body(), crate := Transform((1600.5, 70, 0.5)))
    assert (loaded(game), loaded(game, SubChunkMesh)) == (square(0, 0) | square(100, 0), square(0, 0))
    game.voxels.set((1610, 68, 8), "sand")
    game.voxels.set((1604, 64, 12), "torch")
    game.tick(60)
    assert (crate.position.y, game.voxels.get((1610, 64, 8))) == (64, "sand")
    assert game.voxels.light((1605, 64, 12)) == (15, 13) and loaded(game, SubChunkMesh) == square(0, 0)


def test_chunks_are_meshed_as_the_camera_comes_and_keep_their_entities_as_it_goes(new_game):
    game = new_game(draw=True)
    rows = len(game.world.resource(ChunkTables))
    game.world.spawn(ChunkLoader(1), Transform((1608, 64, 8)))
    game.settle()
    entities = [entity for entity, (chunk,) in game.world.query(Chunk) if chunk.x > 50]
    game.voxels.fill((1600, 64, 0), (1615, 70, 0), "red_glass")
    for x in (1608, 8, 1608, 8):
        game.teleport((x, 64, 3), look_at=(x, 65.6, 0))
        assert loaded(game, SubChunkMesh) == square(x >> 4, 0)
        red, _, blue = game.screenshot()[5, 16].astype(int)
        assert (red > blue) == (x > 50)
    assert all(map(game.world.alive, entities)) and len(game.world.resource(ChunkTables)) == rows


def test_a_loader_on_a_child_goes_with_its_parent(new_game):
    game = new_game(draw=False)
    game.world.spawn(ChunkLoader(1), Transform((16, 0, 0)), Parent(game.world.spawn(Transform((808, 64, 8)))))
    assert loaded(game) == square(0, 0) | square(51, 0)


def test_exactly_the_chunks_of_all_areas_are_loaded_as_loaders_come_move_and_go(new_game):
    game, luck = new_game(draw=False), random.Random(1)
    world, chunks, loaders = game.world, game.world.resource(ChunkMap), []
    for _ in range(60):
        place = luck.uniform(-90, 90), 64, luck.uniform(-90, 90)
        match luck.choice(["+", "+", "-", "move", "grow", "camera", "view"] if loaders else "+"):
            case "+":
                loaders.append(world.spawn(ChunkLoader(luck.randint(1, 3)), Transform(place)))
            case "-":
                world.despawn(loaders.pop(luck.randrange(len(loaders))))
            case "move":
                world.get(luck.choice(loaders), Transform).position = place
            case "grow":
                world.add(luck.choice(loaders), ChunkLoader(luck.randint(1, 3)))
            case "camera":
                game.teleport(place)
            case "view":
                world.resource(Settings).radius = luck.randint(1, 3)
        if luck.random() < 0.5:
            game.tick()  # The next change then finds chunks still on their way.
            continue
        found, areas = loaded(game), [chunks.area, *chunks.loader_areas.values()]
        assert len(areas) == len(loaders) + 2 and len(world.query(Chunk)) == len(found)
        assert found == {(x, z) for area in areas for x, z in area.keys().tolist()}
        assert set(world.resource(VoxelStore).loaded) == {near for key in found for near in square(*key)}


def test_with_a_loader_and_no_camera_nothing_is_loaded_at_the_origin():
    add_parts(app := App(), "voxels")
    app.world.spawn(ChunkLoader(1), Transform((808, 64, 8)))
    with Game(app=app, draw=False) as game:
        assert loaded(game) == square(50, 0) and app.resource(Voxels).light((808, 255, 8)) == (15, 0)


@pytest.mark.parametrize("radius", [0, 65, 1.5, True, "2"])
def test_a_bad_radius_is_refused(radius):
    with pytest.raises(ValueError, match="A ChunkLoader's radius is a whole number of chunks from 1 to 64"):
        ChunkLoader(radius)
