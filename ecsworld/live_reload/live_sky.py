"""Loads the skybox again when the scene names another, or one of its images is saved."""

from concurrent.futures import Future
from functools import partial

from ecsworld.core.faults import Faults
from ecsworld.core.file_watcher import FileWatcher
from ecsworld.core.sky import Sky
from ecsworld.core.workers import MODEL, Workers
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError, printable
from ecsworld.maths import Array
from ecsworld.render.sky.sky_pass import SkyPass
from ecsworld.render.sky.skybox import read_skybox
from ecsworld.scene.entities.open_scene import OpenScene


class LiveSky:
    def __init__(self, world: World, opened: OpenScene, sky: Sky, workers: Workers, watcher: FileWatcher) -> None:
        self._world = world
        self._opened = opened
        self._sky = sky
        self._workers = workers
        self._watcher = watcher
        self.files_changed = False
        self._job: Future[list[Array]] | None = None
        self._in_scene = self._shown = self._wanted = sky.skybox
        watcher.watch(LiveSky, sky.skybox or ())

    def update(self) -> None:
        if self._sky.skybox != self._shown:  # A plugin has chosen one.
            self._shown = self._wanted = self._sky.skybox
            self._job = None
            self._watcher.watch(LiveSky, self._wanted or ())
        if self._opened.scene is not None and self._opened.scene.world.skybox != self._in_scene:
            self._in_scene = self._wanted = self._opened.scene.world.skybox
            self._watcher.watch(LiveSky, self._wanted or ())
            self._load()
        elif self._job is None and self.files_changed:
            self._load()
        if self._job is not None and self._workers.is_done(self._job):
            job, self._job = self._job, None
            try:
                faces = job.result()
            except EcsworldError as error:
                self._world.resource(Faults).pin("skybox", printable(str(error)))
                return
            self._world.resource(Faults).clear("skybox")
            self._shown = self._sky.skybox = self._wanted
            self._world.resource(SkyPass).load_skybox(self._wanted, faces)

    def _load(self) -> None:
        self.files_changed = False
        self._job = self._workers.submit(MODEL, partial(read_skybox, self._wanted or ()))
