"""Compiles the kernels, or loads them from the cache, before a game starts.

Compiling holds the GIL and uses one core, so the first start hands it to child processes, which fill the
cache side by side while the window stays responsive. Run as a module, this is such a child. The kernels that the
first picture does not need are compiled behind it.
"""

import functools
import gc
import logging
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ecsworld.compiling import COMPILING

COMPILE_FLAG = "--compile-kernels"
"""With this and the name of a group, an exported game, which has no Python to run, is such a child."""
_STALE_SECONDS = 30 * 24 * 3600
_TYPICAL_SECONDS = 18.0
_POLL_SECONDS = 0.02
_QUIET_SECONDS = 8.0
"""While shaders compile and the first chunks load, only what the player needs is compiled beside them."""
_HEAD_START = "bodies", "meshes", "props", "collision"
_COMPILING = "Compiling for this computer. Only the first start does this."


def _terrain() -> None:
    from ecsworld.voxel.terrain.array_noise import array_noise
    from ecsworld.voxel.terrain.biomes import biome_at
    from ecsworld.voxel.terrain.classic import ClassicTerrain
    from ecsworld.voxel.terrain.default import DefaultTerrain

    for terrain in (DefaultTerrain, ClassicTerrain):
        terrain(0, _terrain_block).column(0, 0)
    biome_at(DefaultTerrain(0, _terrain_block), 0, 0)
    array_noise(0, (0, 0), 1, 1, 0)


def _survey() -> None:
    import numpy as np

    from ecsworld.voxel.terrain.default import DefaultTerrain
    from ecsworld.voxel.terrain.ground_survey import survey_ground

    survey_ground(DefaultTerrain(0, _terrain_block), np.zeros(1, np.int64), np.zeros(1, np.int64))


def _horizon() -> None:
    import numpy as np

    from ecsworld.voxel.horizon import culling, far_props
    from ecsworld.voxel.horizon.builder import build_tile
    from ecsworld.voxel.horizon.colors import FarColors
    from ecsworld.voxel.horizon.default_land import sample_default
    from ecsworld.voxel.horizon.shadow_heights import cast_shadows
    from ecsworld.voxel.horizon.simple_lands import sample_classic
    from ecsworld.voxel.horizon.tile import TileKey
    from ecsworld.voxel.terrain.classic import ClassicTerrain
    from ecsworld.voxel.terrain.default import DefaultTerrain
    from ecsworld.voxel.terrain.palette import Block

    colors = FarColors(np.zeros((len(Block), 3, 4), np.float32), np.zeros(len(Block), np.uint8))
    sample_classic(ClassicTerrain(0, _terrain_block), TileKey(0, 0, 0))
    build_tile(sample_default(DefaultTerrain(0, _terrain_block), TileKey(0, 0, 0)), 0, colors)
    cast_shadows({}, (0, 0), np.ones(3), None)
    culling.list_tiles(culling.tile_arrays(1), np.zeros(3), np.zeros((4, 4)), 0.0, 1.0, culling.tile_draws(1))
    flags, ids, rows, eye = np.zeros(0, np.uint8), np.zeros(0, np.int32), np.zeros(0, np.int64), np.zeros(3)
    table = np.zeros((0, 6))
    props = far_props.PropArrays(flags, ids, rows, table, np.zeros((0, 3, 3)), table, table)
    far_props.grade_props(props, 0, eye, (0.0, 1.0, 1.0), flags, np.zeros(0), flags)
    far_props.list_far_props(props, rows, eye, np.zeros((4, 4)), 0.0, 1.0, 1.0, ids)


def _horizon_builds() -> None:
    import numpy as np

    from ecsworld.voxel.column import ChunkColumn
    from ecsworld.voxel.horizon.builds.block_looks import BlockLookTable
    from ecsworld.voxel.horizon.builds.box_merging import FIELDS, merged
    from ecsworld.voxel.horizon.builds.built_tiles import Builds, BuiltTile, with_chunks
    from ecsworld.voxel.horizon.builds.chunk_summary import ChunkLayers
    from ecsworld.voxel.horizon.builds.patching import patched
    from ecsworld.voxel.horizon.tile import TileSurface

    air = ChunkColumn.uniform(0)
    with_chunks(None, {(0, 0): ChunkLayers(air, air, (), None)}, BlockLookTable().looks)
    box = np.zeros((1, FIELDS), np.int32)
    box[:, 3:] = 1
    tile = BuiltTile(0, builds=Builds(b"", merged(box, 2, 1)))
    patched(2, tile, {(0, 0): tile}, TileSurface.empty())


def _terrain_block(name: str) -> int:
    from ecsworld.voxel.terrain.palette import Block

    return Block[name.upper()].value


def _meshes() -> None:
    import numpy as np

    from ecsworld.voxel.block_types.definitions import AIR_TYPE
    from ecsworld.voxel.block_types.flattening import build_table
    from ecsworld.voxel.block_types.states import states_of
    from ecsworld.voxel.column import ChunkColumn
    from ecsworld.voxel.meshing import caves
    from ecsworld.voxel.meshing.builder import build_chunk
    from ecsworld.voxel.visibility import culling

    build_chunk((0, 0), [ChunkColumn.uniform(0)] * 9, build_table(list(states_of(AIR_TYPE))), 0)
    rows, corners, eye, planes = np.zeros(0, np.int32), np.zeros((0, 3), np.int64), np.zeros(3), np.zeros((4, 4))
    culling.find_visible(culling.mesh_grid(), eye, planes, 1.0, *culling.sight_buffers(1), rows)
    culling.find_within(corners, np.zeros(0, bool), eye, planes, rows)
    culling.list_draws(rows, corners, np.zeros((0, 3), np.int32), eye, eye, eye, culling.draw_lists(0))
    grid, spans = np.zeros((0, 0), np.int32), np.zeros((0, *caves.SPANS_SHAPE), np.uint8)
    caves.find_caps(grid, spans, eye, 1.0, 1.0, 0, np.zeros((0, 4), np.float32))


def _props() -> None:
    import numpy as np

    from ecsworld.components import Transform
    from ecsworld.ecs.packed.table import PackedTable
    from ecsworld.hierarchy.transforms import Transforms
    from ecsworld.props.models.placeholder import placeholder_model
    from ecsworld.props.models.prepared import prepare
    from ecsworld.props.poses import PoseTable
    from ecsworld.props.table import PrimitiveTable
    from ecsworld.render.props import kernels
    from ecsworld.render.props.instances import PropInstances
    from ecsworld.voxel.walls.chunk_walls import ChunkWalls, WallMesh

    table, box = Transforms(PackedTable(Transform)), prepare(placeholder_model(Path()))
    props = PrimitiveTable(table)
    instances = PropInstances(props)
    table.update()
    PoseTable(box.rig)
    props.update()
    instances.update_moved()
    props.within((0, 0, 0, 1, 1, 1))
    rows, eye, shape = np.zeros(0, np.int64), np.zeros(3), box.geometries[0]
    columns = instances.passes, props.transform_rows, props.boxes.ravel()
    kernels.cull(*columns, 0, eye, np.zeros((4, 4)), 0.0, 0.0, np.zeros(0, bool))
    kernels.mark_chunks(props.boxes, rows, eye, np.zeros((0, 0), bool))
    scratch = np.zeros(0), kernels.sort_scratch(), shape.indices
    kernels.sort_triangles(shape.positions, shape.indices, np.zeros((3, 4)), *scratch)
    ChunkWalls((0, 0), [WallMesh(shape.positions, shape.indices, np.identity(3), eye)], 0, 1).traced()


def _collision() -> None:
    import numpy as np

    from ecsworld.maths import Vec3
    from ecsworld.physics.deforming import blank_pose, deform, deformable, largest_scale
    from ecsworld.physics.hidden_parts import visible_scale
    from ecsworld.physics.shapes import CollisionShapes, box_shape

    CollisionShapes([box_shape(0, (0, 0, 0, 1, 1, 1), np.identity(4))]).ray(Vec3(), Vec3(1))
    visible_scale(np.identity(4), np.zeros((1, 4, 4)), np.zeros((1, 6)), 0, 1.0, 1.0, 1.0)
    values = np.zeros((3, 4), np.float32)
    mesh = deformable(np.zeros((3, 3), np.float32), np.arange(3), None, values.astype(np.uint16), values)
    deform(mesh, values, values, False, largest_scale(mesh, values), 1.0, blank_pose(mesh))


@contextmanager
def _ticked(part: str, *components: object) -> Iterator[Any]:
    """The world of an app with one part, after a tick with one body."""
    from ecsworld.components import Body, Transform
    from ecsworld.core.app import App
    from ecsworld.sandbox import PARTS, add_sandbox, requirements

    with closing(App()) as app:
        add_sandbox(app, without=PARTS.keys() - requirements(part) - {"core"})
        app.world.spawn(Body(), Transform(), *components)
        app.tick()
        yield app.world


def _bodies() -> None:
    import numpy as np

    from ecsworld.bodies.unburying import unbury_rows

    with _ticked("bodies") as world:
        unbury_rows(world, np.zeros(1, np.int64))


def _navigation() -> None:
    from ecsworld.components import NavAgent

    with _ticked("navigation", NavAgent((9, 0, 0))):
        pass


def _queries() -> None:
    from ecsworld.collision.physics import Physics
    from ecsworld.components import Prop, Transform, Zone
    from ecsworld.components.mesh import Mesh
    from ecsworld.core.ticker import Ticker
    from ecsworld.ecs.schedule import Stage
    from ecsworld.navigation.api import Navigation
    from ecsworld.props.builder import PropBuilder

    with _ticked("zones", Zone(1)):
        pass
    with _ticked("navigation") as world:
        world.resource(PropBuilder).ensure_built(world.spawn(Transform(), Prop(Mesh.plane(9))))
        world.resource(Ticker).run_stages(Stage.TRANSFORM, Stage.TRANSFORM, 0.0)
        world.resource(Physics).overlap((0, 0, 0), 1)
        world.resource(Navigation).path((0, 0, 0), (3, 0, 0))


KERNEL_GROUPS: dict[str, Callable[[], None]] = {
    "terrain": _terrain,
    "meshes": _meshes,
    "props": _props,
    "collision": _collision,
}
"""Those that the first picture needs."""
LATER_GROUPS: dict[str, Callable[[], None]] = {
    "bodies": _bodies,
    "horizon": _horizon,
    "horizon_builds": _horizon_builds,
    "navigation": _navigation,
    "queries": _queries,
    "survey": _survey,
}
"""In the order that they are compiled. Any that is missing when it is called is compiled then."""


class WarmUp:
    """Compiles and loads the kernels on a background thread, from `start` until `close`.

    It is ready once KERNEL_GROUPS and the `needed` of LATER_GROUPS are. With `behind`, it then goes on to the rest.
    """

    def __init__(self, needed: Collection[str] = (), behind: bool = False) -> None:
        self._needed, self._behind = [*KERNEL_GROUPS, *needed], behind
        self._compiling = False
        self._began = time.perf_counter()
        self._children: dict[str, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._cancelled = threading.Event()
        self._error: BaseException | None = None
        self._ready = threading.Event()
        self._thread = threading.Thread(target=self._run, name="warm-up", daemon=True)

    def head_start(self) -> None:
        """Puts the other cores to work, while the caller compiles the terrain by using it."""
        from ecsworld.jit import cache_folder

        folder = cache_folder()
        for name in _missing(_HEAD_START, folder)[: (os.cpu_count() or 1) - 1]:
            self._start_group(name, folder)

    def start(self) -> None:
        self._began = time.perf_counter()
        self._thread.start()

    def progress(self) -> tuple[str, float] | None:
        """What to tell the user, and a guess at the fraction done; None when the kernels are ready."""
        if self._ready.is_set():
            self.wait()
            return None
        seconds = time.perf_counter() - self._began
        if self._compiling:
            return _COMPILING, 1 - 0.2 ** (seconds / _TYPICAL_SECONDS)
        return "Starting", 0.0

    def wait(self) -> None:
        self._ready.wait()
        if self._error is not None:
            raise self._error

    def close(self) -> None:
        with self._lock:
            self._cancelled.set()
            for child in self._children.values():
                child.kill()
        if self._thread.is_alive():
            self._thread.join()
        for child in self._children.values():
            child.wait()

    def _run(self) -> None:
        later: list[str] = []
        try:
            from ecsworld.jit import cache_folder

            folder, groups = cache_folder(), KERNEL_GROUPS | LATER_GROUPS
            missing = _missing(groups, folder)
            later = [name for name in missing if name not in self._needed and self._behind]
            COMPILING.update(later)
            if first := [name for name in missing if name in self._needed]:
                self._compiling = True
                logging.getLogger(__name__).info(_COMPILING)
                self._compile(first, later, folder)
                _prune(folder)
            # This loads them from the cache. If a child failed, it compiles them here, or raises the cause.
            for name in groups:
                if not self._cancelled.is_set() and (name in self._needed or (self._behind and name not in later)):
                    groups[name]()
            self._ready.set()
            quiet_until = time.perf_counter() + _QUIET_SECONDS
            for name in later:
                if name not in self._children and name != next(iter(LATER_GROUPS)):
                    self._cancelled.wait(quiet_until - time.perf_counter())
                self._start_group(name, folder)
                self._finish(name)
        except BaseException as error:
            self._error = error
        finally:
            COMPILING.difference_update(later)
            self._ready.set()

    def _compile(self, first: list[str], later: list[str], folder: Path) -> None:
        for name in first:
            self._start_group(name, folder)
        while running := sum(self._children[name].poll() is None for name in first if name in self._children):
            # The player cannot move without the next, so it is timed to be ready with the first picture.
            if later and running < max(len(first), os.cpu_count() or 1):
                self._start_group(later[0], folder)
            time.sleep(_POLL_SECONDS)

    def _start_group(self, name: str, folder: Path) -> None:
        from ecsworld.jit import CACHE_VARIABLE

        with self._lock:
            if not self._cancelled.is_set() and name not in self._children:
                self._children[name] = _start_child(name, {CACHE_VARIABLE: str(folder.parent)})

    def _finish(self, name: str) -> None:
        if name in self._children:
            self._children[name].wait()
        COMPILING.discard(name)


@functools.cache
def warm_up(*later: str) -> None:
    """Compiles and loads KERNEL_GROUPS, and these of LATER_GROUPS, and waits until they are ready."""
    with closing(WarmUp(later)) as work:
        work.start()
        work.wait()


def compile_group(name: str) -> None:
    """The work of a child process."""
    from ecsworld.jit import cache_folder

    gc.disable()  # The compiler makes millions of objects, and this process is soon gone.
    (KERNEL_GROUPS | LATER_GROUPS)[name]()
    (cache_folder() / f"{name}.done").touch()


def _missing(groups: Collection[str], folder: Path) -> list[str]:
    return [name for name in groups if not (folder / f"{name}.done").exists()]


def _start_child(name: str, variables: dict[str, str]) -> subprocess.Popen[bytes]:
    # -P keeps the working folder off the path, where a user's numbers.py would hide the real one.
    arguments = [COMPILE_FLAG] if getattr(sys, "frozen", False) else ["-P", "-m", __name__]
    command = [sys.executable, *arguments, name]
    quiet = subprocess.DEVNULL
    return subprocess.Popen(command, env=os.environ | variables, stdin=quiet, stdout=quiet, stderr=quiet)


def _prune(current: Path) -> None:
    for folder in current.parent.glob("kernels-*"):
        if folder != current and time.time() - folder.stat().st_mtime > _STALE_SECONDS:
            shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    compile_group(sys.argv[1])
