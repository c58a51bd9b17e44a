"""Chunks come and go around the camera, and take their meshes and GPU memory with them."""

import math
import threading
import time
from concurrent.futures import wait
from contextlib import closing

import numpy as np
import pytest
from support import hold, tap, view

from ecsworld import Stage
from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.components import Chunk, Player, SubChunkMesh
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.settings import Settings
from ecsworld.core.ticker import Ticker
from ecsworld.core.time import Time
from ecsworld.core.workers import MESH, MODEL, Workers
from ecsworld.launch import Launch, build_app
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.voxel.column import ChunkColumn
from ecsworld.voxel.meshing.builder import build_chunk
from ecsworld.voxel.storage.store import VoxelStore

pytestmark = pytest.mark.draws


def chunks(game):
    return [(chunk.x, chunk.z) for _, (chunk,) in game.world.query(Chunk)]


def meshes(game):
    return {(mesh.x, mesh.y, mesh.z): mesh.quads for _, (mesh,) in game.world.query(SubChunkMesh)}


def square(x, z):
    return {(x + dx, z + dz) for dx in (-1, 0, 1) for dz in (-1, 0, 1)}


def go(game, x, z):
    game.teleport((x + 0.5, 64, z + 0.5))
    game.settle()


def test_only_sub_chunks_with_something_to_draw_are_entities(game):
    assert set(chunks(game)) == square(0, 0)
    assert meshes(game) == {(x, 3, z): 256 for x, z in square(0, 0)}
    game.voxels.set((-1, 100, 3), "stone")
    game.settle()
    assert meshes(game)[-1, 6, 0] == 6
    game.voxels.set((-1, 100, 3), "air")
    game.settle()
    assert (-1, 6, 0) not in meshes(game)


def test_digging_at_a_corner_uncovers_faces_in_the_neighbouring_sub_chunks(game):
    game.voxels.set((0, 16, 0), "air")
    game.settle()
    buried = {place: quads for place, quads in meshes(game).items() if place[1] < 3}
    assert buried == {(0, 1, 0): 3, (-1, 1, 0): 1, (0, 0, 0): 1, (0, 1, -1): 1}


@pytest.mark.parametrize("way", [(1, 0), (0, -1)])
def test_chunks_arrive_nearest_and_in_view_first(new_game, way):
    game = new_game(radius=8)
    game.teleport((1608, 64, 1608), look_at=(1608 + 100 * way[0], 65, 1608 + 100 * way[1]))
    game.settle()
    order = [(x - 100, z - 100) for x, z in chunks(game)]

    def arrival(steps):
        return order.index((steps * way[0], steps * way[1]))

    assert math.hypot(*order[0]) < 2
    assert arrival(0) < arrival(2) < arrival(5) < arrival(8)
    assert arrival(-2) < arrival(-5) < arrival(-8)
    assert arrival(7) < arrival(-4)


def test_chunks_left_behind_free_their_entities_blocks_and_gpu_memory(game):
    space, store = game.world.resource(ChunkTables).arena.space, game.world.resource(VoxelStore)
    capacity = space.capacity
    first = [entity for kind in (Chunk, SubChunkMesh) for entity, _ in game.world.query(kind)]
    for x in range(24, 1000, 40):
        go(game, x, -x)
        assert set(chunks(game)) == square(x // 16, -x // 16)
        assert (len(meshes(game)), space.used, space.capacity) == (9, 9 * 256, capacity)
        assert len(store.loaded) == 25 and len(store.light) <= 25
    assert not any(map(game.world.alive, first))


def test_a_chunk_shrinks_once_every_chunk_that_reads_it_is_built(new_game, monkeypatch):
    shrunk = set()
    monkeypatch.setattr(ChunkColumn, "compress", lambda column: shrunk.add(column))
    game = new_game(radius=2, terrain="classic")
    game.settle()
    store, built = game.world.resource(VoxelStore), set(chunks(game))
    inner = {key for key in built if square(*key) <= built}
    assert inner and {key for key, column in store.loaded.items() if column in shrunk} == inner


def test_leaving_before_chunks_arrive_leaks_nothing(new_game):
    game = new_game(radius=4)
    count = len(chunks(game))
    for x in (40, 500, 30, -4096, 4096, 20, 4096 + 20, 8):
        game.teleport((x, 64, 8))
        game.voxels.set((x, 63, 0), "sand")
        game.tick(2)
    game.settle()
    assert len(chunks(game)) == len(meshes(game)) == count
    assert game.world.resource(ChunkTables).arena.space.used == count * 256


def test_chunks_that_wait_to_leave_go_at_once_if_their_place_is_wanted_or_wraps_around(game, monkeypatch):
    def step_to(x):
        game.teleport((x * 16 + 0.5, 64, 0.5))
        game.tick()
        return chunks(game)

    monkeypatch.setattr(game.world.resource(Workers), "deadline", lambda dt, shares=1: 0)
    before = meshes(game)
    assert len(set(step_to(2)) - square(2, 0)) == 5
    assert sorted(step_to(0)) == sorted(set(chunks(game)))
    game.settle()
    assert meshes(game) == before
    assert all(x > 250 for x, _ in step_to(256))


def test_pacing_along_a_border_loads_nothing(game):
    before = game.world.query(Chunk)
    for x in (-2, 1, -2):
        go(game, x, 0)
    assert game.world.query(Chunk) == before


def test_the_radius_can_shrink_and_grow_past_the_first_gpu_buffer(game):
    game.world.resource(Settings).radius = 6
    game.settle()
    assert {(6, 0), (-6, 0)} <= set(chunks(game)) and (6, 6) not in chunks(game)
    game.world.resource(Settings).radius = 1
    game.settle()
    assert set(chunks(game)) == square(0, 0)


def test_edits_survive_unloading(new_game):
    game = new_game(size=(96, 54))
    game.voxels.fill((-3, 62, -6), (2, 63, -4), "air")
    game.voxels.set((-1, 64, -3), "oak_stairs[facing=east]")
    game.voxels.set((1, 62, -5), "torch")
    before = view(game, (0.5, 67, 0.5), (0, 63, -5))
    go(game, 3000, 0)
    assert game.voxels.state((-1, 64, -3)) == "oak_stairs[facing=east]"
    assert np.array_equal(view(game, (0.5, 67, 0.5), (0, 63, -5)), before)
    assert game.voxels.light((1, 62, -5))[1] == 14


def test_an_edit_made_before_or_while_its_chunk_is_generated_is_kept(game):
    game.voxels.set((500, 70, 0), "bricks")
    game.teleport((500.5, 64, 0.5))
    game.tick()
    game.voxels.set((502, 70, 0), "bricks")
    game.settle()
    assert meshes(game)[31, 4, 0] == 12


def test_a_mesh_under_way_does_not_undo_a_later_edit(new_game):
    game = new_game(radius=3)
    game.voxels.fill((-40, 100, -40), (40, 100, 40), "stone")
    game.tick()
    game.voxels.fill((-40, 100, -40), (40, 100, 40), "air")
    game.settle()
    assert {y for _, y, _ in meshes(game)} == {3}
    assert {game.voxels.light((x, 64, x)) for x in range(-32, 33, 16)} == {(15, 0)}


def test_a_body_above_ground_that_has_not_loaded_waits(new_game):
    def nothing_loads(app):
        app.remove_system("chunk_streaming")

    stuck = new_game(plugins=[nothing_loads])
    stuck.teleport((0.5, 66, 0.5))
    stuck.tick(40)
    assert stuck.position.y == 66
    game = new_game()
    game.teleport((9000.5, 66, 0.5))
    game.tick(40)
    assert game.position.y == 64


def test_frames_go_on_while_a_worker_is_stuck():
    release = threading.Event()
    with closing(build_app(Launch(radius=1, terrain="flat"))) as app:
        app.resource(Ticker).draws = False  # It has no OpenGL context for a finished mesh to go to.
        terrain = app.resource(VoxelStore).terrain
        generate, threads = terrain.column, set()

        def stuck(x, z):
            threads.add(threading.current_thread())
            assert threading.current_thread() is not threading.main_thread() and release.wait(60)
            return generate(x, z)

        terrain.column = stuck
        try:
            for _ in range(20):
                app.run_stages(Stage.STREAMING, Stage.MESHING)
            assert app.world.query(Chunk) == []
        finally:
            release.set()
        for job in app.resource(ChunkMap).generating.values():
            job.result()
        for _ in range(25):
            app.run_stages(Stage.STREAMING, Stage.MESHING)
        assert len(app.world.query(Chunk)) == 9
    assert not any(thread.is_alive() for thread in threads)


def test_an_error_in_a_job_reaches_whoever_asks_for_its_result():
    with closing(Workers(Time())) as workers, pytest.raises(ZeroDivisionError):
        workers.submit(1, lambda: 1 / 0).result()


def test_on_two_cores_the_second_worker_rests_unless_a_view_or_a_model_is_loading(monkeypatch):
    def threads_used(workers):
        jobs = [workers.submit(MESH, lambda: time.sleep(0.002) or threading.get_ident()) for _ in range(12)]
        return len({job.result() for job in jobs})

    monkeypatch.setattr("os.cpu_count", lambda: 2)
    with closing(Workers(Time())) as workers:
        workers.spare_a_core()
        # It was already waiting for a job, and takes that one.
        meeting = threading.Barrier(2, timeout=0.2)
        wait([workers.submit(MESH, meeting.wait) for _ in range(2)])
        assert threads_used(workers) == 1

        for priority, prepare in ((MODEL, workers.spare_a_core), (MESH, workers.use_every_core)):
            workers.spare_a_core()
            meeting = threading.Barrier(2, timeout=20)
            first = workers.submit(priority, meeting.wait)
            prepare()
            assert {workers.submit(MESH, meeting.wait).result(), first.result()} == {0, 1}


@pytest.mark.parametrize(("x", "z"), [(10_000_000, -10_000_000), (-29_000_000, 29_000_000)])
def test_far_out_the_player_walks_collides_and_digs_as_at_the_origin(game, x, z):
    game.voxels.fill((x, 64, z - 3), (x, 65, z - 3), "stone")
    go(game, x, z)
    hold(game, "w", ticks=50)
    assert tuple(game.position - (x, 0, z)) == pytest.approx((0.5, 64, -1.7), abs=1e-6)
    game.world.get(game.player, Player).pitch = 0
    tap(game, "mouse_left")
    assert [game.voxels.get((x, y, z - 3)) for y in (64, 65)] == ["stone", "air"]


@pytest.mark.slow
def test_the_same_calls_give_the_same_run(new_game):
    def run(seed):
        game, trail = new_game(terrain="default", seed=seed, radius=2, size=(64, 36)), []
        for keys in (["w", "ctrl", "space"], ["left", "mouse_left", "down"], ["f", "w", "ctrl"], ["mouse_right"]):
            hold(game, *keys, ticks=20)
            trail.append((tuple(game.position), game.world.query(SubChunkMesh)))
        return trail, game.screenshot().tobytes()

    assert run(7) == run("7") != run(8)


def test_with_no_time_to_spare_each_stage_moves_on_and_none_runs_away(new_game, monkeypatch):
    game = new_game(radius=1)
    workers, pending = game.world.resource(Workers), game.world.resource(PendingWork)
    monkeypatch.setattr(game.world.resource(Time), "lockstep", False)
    monkeypatch.setattr(workers, "is_done", lambda job: job.result() is not None)
    monkeypatch.setattr(
        workers, "deadline", lambda dt, shares=1: 0 if shares == 2 * workers.pace else math.inf
    )  # Only uploads.
    game.world.resource(Settings).radius = 10
    tables, waiting = game.world.resource(ChunkTables), []
    for _ in range(40):
        game.tick()
        waiting.append((pending["upload"], pending["meshing"]))
    assert len(tables) > 9 + 30
    assert np.max(waiting) < 200 and pending["terrain"] > 0


def test_a_flood_of_edits_is_built_by_the_workers_and_a_single_block_at_once(game, monkeypatch):
    threads = []

    def noting(*arguments):
        threads.append(threading.current_thread() is threading.main_thread())
        return build_chunk(*arguments)

    monkeypatch.setattr("ecsworld.systems.render.meshing.build_chunk", noting)
    game.voxels.set((0, 70, 0), "stone")
    game.settle()
    assert threads == [True] * 4
    for y in range(70, 80):
        game.voxels.set((0, y, 0), "glass")
    game.settle()
    assert threads[4:] == [False] * 4
    game.voxels.set((0, 70, 0), "glass")
    game.settle()
    assert len(threads) == 8
