"""Reloads the scene's document when its file is saved, and applies the document to the world."""

import math
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from time import perf_counter

from ecsworld.core.daytime import Daytime
from ecsworld.core.faults import SHOWN_FOR, Faults
from ecsworld.core.file_watcher import FileWatcher
from ecsworld.core.game_mode import GameMode
from ecsworld.core.hud import Hud
from ecsworld.core.start_options import StartOptions
from ecsworld.core.workers import MODEL, Workers
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.files.storing import create_file
from ecsworld.paths import data_folder
from ecsworld.scene.editing.document import SceneDocument
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.entities.start_view import pass_on_avatar
from ecsworld.scene.entities.updating import update_scene
from ecsworld.scene.reading.reader import reader_for
from ecsworld.scene.spec import Scene, WorldSpec

_EMPTY = "# The props of one world. The game reloads this file when you save it.\n\n[world]\n"


class LiveScene:
    def __init__(self, world: World, opened: OpenScene, workers: Workers, faults: Faults, watcher: FileWatcher) -> None:
        self._world = world
        self._opened = opened
        self._workers = workers
        self._faults = faults
        self._initial_world = opened.scene.world if opened.scene else WorldSpec()
        self._watcher = watcher
        self.file_changed = False
        self._watched: Path | None = None
        self._reading: tuple[Scene, Future[Scene]] | None = None
        """The saved version when the job began, and the job."""
        self._changes: Iterator[None] | None = None
        opened.document = SceneDocument(opened.scene, reader_for(world)) if opened.scene else None

    @property
    def document(self) -> SceneDocument | None:
        return self._opened.document

    def update(self, dt: float) -> None:
        if (document := self.document) is None:
            return
        if self._watched != document.path:
            self._watched = document.path
            self._watcher.watch(OpenScene, [document.path])
            # It may have been saved since it was read.
            self._watcher.invalidate(OpenScene)
        if self._reading is None and self.file_changed:
            self.file_changed = False
            self._reading = document.saved, self._workers.submit(MODEL, document.read_file)
        if self._reading is not None and self._workers.is_done(self._reading[1]):
            (saved, job), self._reading = self._reading, None
            if saved is document.saved:
                self._merge_file(document, job)
            else:
                self._watcher.invalidate(OpenScene)
        self.apply(self._workers.deadline(3 * dt))

    def create(self) -> SceneDocument:
        """Gives a world with no scene an empty one, in a new file beside its own."""
        read = reader_for(self._world)
        self._opened.scene = scene = read(_EMPTY, _new_file(self._world.resource(StartOptions).world))
        self._opened.document = SceneDocument(scene, read)
        return self._opened.document

    def apply(self, deadline: float = math.inf, again: bool = False) -> None:
        """Changes the world to match the document. again also reverts previews that are not in the document."""
        while self.document is not None and (self._changes or again or self.document.scene is not self._opened.scene):
            if self._changes is None:
                self._update_settings(self._opened.scene or self.document.scene, self.document.scene)
                self._changes, again = update_scene(self._world, self._opened, self.document.scene), False
            for _ in self._changes:
                if perf_counter() > deadline:
                    return
            self._changes = None

    def _merge_file(self, document: SceneDocument, job: Future[Scene]) -> None:
        try:
            note = document.merge_file(job.result())
        except EcsworldError as error:
            self._faults.pin("scene", str(error))
            if "world.skybox" in str(error):
                # Adding the missing image fixes this without a change to the scene file, so keep trying.
                self._watcher.invalidate(OpenScene)
            return
        self._faults.clear("scene")
        if note is not None:
            self._faults.warning(note)
            self._world.resource(Hud).say(note, 2 * SHOWN_FOR)

    def _update_settings(self, old: Scene, new: Scene) -> None:
        clock, options = self._world.resource(Daytime), self._world.resource(StartOptions)
        pass_on_avatar(new, options)
        self._world.resource(GameMode).follow_scene(new.world.mode)
        for name in ("hours", "day_length", "sun_tilt"):
            value = getattr(new.world, name)
            if value != getattr(old.world, name) and (value is not None or name != "hours"):
                setattr(clock, name, getattr(Daytime(), name) if value is None else value)
        for name in ("seed", "terrain"):
            value = getattr(new.world, name)
            wanted = getattr(StartOptions(), name) if value is None else value
            if value == getattr(self._initial_world, name) or wanted == getattr(options, name):
                self._faults.clear(name)
            else:
                message = f"The {name} of a running world cannot change. Restart the game to use it."
                self._faults.pin(name, str(new.problem(("world", name), message, "warning")))
        reported = {(problem.key, problem.message) for problem in old.problems}
        for problem in new.problems:
            if (problem.key, problem.message) not in reported:
                self._faults.warning(str(problem))


def _new_file(world: Path | None) -> Path:
    """In the data folder, if the world is not saved or its folder cannot be written to."""
    name = f"{world.stem if world else 'unsaved'}.scene.toml"
    if world is not None:
        with suppress(OSError):
            return create_file(world.with_name(name), _EMPTY.encode())
    try:
        return create_file(data_folder() / "scenes" / name, _EMPTY.encode())
    except OSError as error:
        raise EcsworldError(f"No scene file can be made for the prop, in {data_folder()}: {error.strerror}.") from error
