"""Saves a running game: the snapshot on the main thread, and the writing on another."""

import logging
import sqlite3
import tempfile
from collections.abc import Collection
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from ecsworld.blocks.ids import BlockIds
from ecsworld.core.app import App
from ecsworld.core.autosave_hold import AutosaveHold
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.events import Saving
from ecsworld.core.faults import SHOWN_FOR, Faults
from ecsworld.core.hud import Hud
from ecsworld.core.saved_resources import SavedResources
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.ownership import BUILT_IN, is_built_in, is_user_plugin
from ecsworld.ecs.timers import DelayedEvent
from ecsworld.errors import printable
from ecsworld.saves.catalogue import SUFFIX, scene_text, worlds_folder
from ecsworld.saves.chunk_reader import SavedChunkReader
from ecsworld.saves.entities import player
from ecsworld.saves.entities.keys import EntityKeys, is_spawned_key
from ecsworld.saves.entities.model_paths import ModelPaths
from ecsworld.saves.entities.recorder import Recorder
from ecsworld.saves.entities.records import Records
from ecsworld.saves.entities.restorer import Restorer
from ecsworld.saves.entities.scene_keys import SceneKeys
from ecsworld.saves.storage.errors import SaveError, cause_of
from ecsworld.saves.storage.schema import Meta
from ecsworld.saves.storage.snapshot import Snapshot
from ecsworld.saves.storage.world_file import WorldFile
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.serialization.kept_fields import KeptFields
from ecsworld.serialization.type_hints import clear_class_caches
from ecsworld.voxel.storage.store import VoxelStore

log = logging.getLogger(__name__)
PLUGIN = BUILT_IN + "saving"
INTERVAL = 5.0
"""Seconds between saves, and between tries when one fails."""
MAX_UNSAVED_CHUNKS = 256
"""With more, a save starts at once, which bounds the memory that edits take."""
_TOPIC = "saving"


@dataclass(frozen=True, slots=True)
class _Entities:
    entity_keys: EntityKeys
    recorder: Recorder
    restorer: Restorer


class Saver:
    """A change stays marked as unsaved until its transaction is on the disk, so a failure loses nothing."""

    def __init__(self, app: App, file: WorldFile, meta: Meta) -> None:
        self._world = app.world
        self._file = file
        self._meta = meta
        self._saved_meta = file.meta
        self._disk = ThreadPoolExecutor(1, "ecsworld-save")
        self._records = Records(file, lambda row: self._disk.submit(file.unreadable.add, row))
        self._scene = self._scene_path()
        self._paths = ModelPaths(file.path, file.meta or meta, self._scene, self._records)
        opened = app.world.try_resource(OpenScene) or OpenScene()
        self._scene_keys = SceneKeys(opened, self._records)
        self._scene_keys.note_removals(app.resource(ComponentTypes))
        self._faults = app.resource(Faults)
        self._entities: _Entities | None = None
        self._restored = False
        self._writing: tuple[Snapshot, Future[None]] | None = None
        self._failure: BaseException | None = None
        self._due_in = 0.0
        self._last = False
        self.saves = 0
        """Completed in this run."""
        self.conflict = ""
        """What the player was last told about another version of the world."""
        player.restore_clock(app.world, self._records)
        player.restore_mode(app.world, self._records)
        for _, (timer,) in app.world.query(DelayedEvent):  # A plugin's setup counted from a clock at 0.
            timer.due += app.resource(Time).elapsed
        self._edits = app.resource(VoxelStore).edits
        blocks, lockstep = app.resource(BlockIds), app.resource(Time).lockstep
        block_id = partial(self._edits.states.from_saved, block_id=blocks.id_or_placeholder)
        self._chunk_reader = self._edits.archive = SavedChunkReader(file, self._disk, block_id, self._faults, lockstep)
        # What a plugin's setup wrote would otherwise replace its chunk's saved edits.
        for key, early in list(self._edits.unsaved.items()):
            if (saved := self._chunk_reader.load(key)) is not None:
                self._edits.put(key, early.with_edits(saved))

    def restore(self) -> None:
        """Restores the saved entities. Call it once the scene's entities and the player exist."""
        world, records, paths = self._world, self._records, self._paths
        entity_keys = EntityKeys(world, records, self._meta.entities, self._scene_keys)
        kept = world.resource(KeptFields)
        kept.refer, kept.resolve = entity_keys.refer, entity_keys.resolve
        recorder = Recorder(world, records, entity_keys, paths)
        self._entities = _Entities(entity_keys, recorder, Restorer(world, records, entity_keys, recorder, paths))
        player.restore_player(world, records, entity_keys)
        with player.restoring_control(world, records, entity_keys):
            self._entities.restorer.restore_all()
        self._restored = True

    def note_start(self) -> None:
        if self._entities is not None:
            self._entities.recorder.scene_props.note_start()
            self._entities.restorer.restore_timers()  # A handler of Started may have added their handlers.

    def restore_player(self) -> None:
        """For a player that is spawned after the start, because the part `player` was removed then."""
        if self._entities is not None:
            keys = self._entities.entity_keys.fill_roles()
            if "player" in keys:
                player.restore_player(self._world, self._records, self._entities.entity_keys)
            self._entities.restorer.restore_components(keys, self._entities.recorder.registered)

    def entities_leaving(self, entities: Collection[Entity]) -> None:
        if self._entities is not None and self._restored:
            self._entities.recorder.record(entities)

    def entities_back(self, entities: Collection[Entity]) -> None:
        if self._entities is not None:
            for entity in entities:
                self._entities.recorder.revive(entity)
            for entity in entities:
                self._entities.restorer.restore_late(entity)

    def copies_changing(self) -> None:
        if self._entities is not None and self._restored:
            self._entities.recorder.key_changed_copies()

    def copies_changed(self) -> None:
        if self._entities is not None and self._restored:
            copies = self._entities.entity_keys.bind_saved_copies()
            for entity in copies:
                self._entities.restorer.restore_late(entity)
            self._entities.entity_keys.new_copies += copies  # Their records hold the scene's own values.

    def plugin_leaving(self, name: str) -> None:
        if name == PLUGIN:
            self.save_last()
        elif self._entities is not None:
            if self._restored:
                self._entities.recorder.record()
            self._entities.recorder.untrack_plugin(name)

    def classes_added(self) -> None:
        clear_class_caches()
        if self._entities is not None:
            self._entities.restorer.restore_registered()

    def autosave(self, dt: float) -> None:
        self._due_in -= dt
        if self._writing is not None and self._writing[1].done():
            self._finish()
        if (hold := self._world.resource(AutosaveHold)).holders:
            return
        too_many = len(self._edits.unsaved) > MAX_UNSAVED_CHUNKS + len(self._chunk_reader.failed)
        if self._writing is None and (self._due_in <= 0 or (too_many and self._failure is None)):
            self._begin()
            if (time := self._world.resource(Time)).lockstep:
                self._finish()
            else:
                hold.last_frame = time.frame

    def save(self) -> None:
        """Returns once everything is on the disk."""
        self._finish()
        if self._entities is not None:  # Changes to copies cannot be told apart from an edit that is half applied.
            self._entities.entity_keys.copies.update_outdated(float("inf"))
        self._begin(wait=True)
        self._finish()
        if self._failure is None and not self._last and self._chunk_reader.failed & self._edits.unsaved.keys():
            raise SaveError(f"The world {self._file.path} cannot be saved whole: part of it cannot be read.")
        if self._failure is not None:
            raise SaveError(f"The world {self._file.path} cannot be saved: {_cause(self._failure)}.") from self._failure

    def rename(self, path: Path) -> None:
        """Gives the open world's file an unused name in its folder."""
        # So that there is a file, and it is this game's version.
        self.save()
        self._disk.submit(self._file.rename, path).result()
        self._world.resource(StartOptions).world = path

    def save_last(self) -> None:
        """There will be no retry, so what cannot be written here is written somewhere else."""
        self._last = True
        self._disk.submit(self._file.distrust_stamp)
        try:
            self.save()
        except SaveError as error:
            raise SaveError(f"{error} {self._rescue()}") from error.__cause__

    def close(self) -> None:
        self._edits.archive = None
        if self._entities is not None:
            self._entities.recorder.close()
        self._disk.shutdown()
        self._file.close()
        clear_class_caches()

    def _begin(self, wait: bool = False) -> None:
        self._due_in = INTERVAL
        self._chunk_reader.retry_failed(self._world.resource(VoxelStore), wait)
        if self._file.read_only or not self._restored:
            return
        self._world.emit(Saving(is_autosave=not wait))
        snapshot = self._snapshot()
        write = self._file.write if self._has_changes(snapshot) else self._file.repair
        self._writing = snapshot, self._disk.submit(write, snapshot)

    def _has_changes(self, snapshot: Snapshot) -> bool:
        return bool(snapshot.chunks or snapshot.components or snapshot.arrays or snapshot.meta != self._saved_meta)

    def _snapshot(self) -> Snapshot:
        assert self._entities is not None
        world, records, entity_keys = self._world, self._records, self._entities.entity_keys
        player.record_clock(world, records)
        player.record_mode(world, records)
        self._entities.recorder.record()
        player.record_player(world, records, entity_keys)
        plugins = filter(is_user_plugin, world.resource(SavedResources).known_plugins)
        self._meta = replace(self._meta, plugins=sorted(plugins), entities=entity_keys.highest)
        self._follow_scene()
        states = self._edits.states.saved_texts(world.resource(BlockIds).saved_as) if self._edits.unsaved else ()
        # A chunk waits for its saved edits. If they stay unreadable, the last save treats them as damaged.
        waiting = () if self._last else self._chunk_reader.failed
        chunks = {key: column for key, column in self._edits.unsaved.items() if key not in waiting}
        return Snapshot(self._meta, chunks, states, dict(records.unsaved), records.unsaved_arrays())

    def _scene_path(self) -> Path | None:
        opened = self._world.try_resource(OpenScene)
        return opened.scene.path if opened and opened.scene else None

    def _follow_scene(self) -> None:
        """A world with no scene gets one with its first prop, and a bundled one moves when it is saved."""
        if (scene := self._scene_path()) is not None and scene != self._scene:
            self._meta = replace(self._meta, scene=scene_text(scene, self._file.path), own_scene=self._scene is None)
            self._scene = scene

    def _finish(self) -> None:
        if self._writing is None:
            return
        snapshot, job = self._writing
        self._failure = job.exception()
        self._report_replacement()
        if self._failure is None:
            self.saves += self._has_changes(snapshot)
            for key, column in snapshot.chunks.items():
                self._file.index.add(key)
                self._edits.mark_saved(key, column)
            self._records.mark_saved(snapshot)
            self._saved_meta = snapshot.meta
            self._faults.clear(_TOPIC)
        elif not self._last:
            self._faults.pin(
                _TOPIC,
                f"The world is not being saved: {_cause(self._failure)}. Your changes are kept in memory,"
                f" and {self._file.path} is tried again every few seconds.",
            )
        self._writing = None

    def _report_replacement(self) -> None:
        file = self._file
        while file.conflicts:
            self.conflict = (
                f"Another program has replaced the world {file.path}. Your version keeps that name,"
                f' and the other is beside it, as "{file.conflicts.pop(0).name}".'
            )
            self._faults.show_warning(self.conflict)
        if file.was_gone:
            file.was_gone = False
            message = f"The world {file.path} was moved or deleted. It has been saved there again."
            log.info("%s", printable(message))
            self._world.resource(Hud).say(message, SHOWN_FOR)

    def _rescue(self) -> str:
        """Writes the whole world somewhere else, and returns a sentence that says what happened."""
        snapshot = self._snapshot()
        minor = not (snapshot.chunks or snapshot.arrays) and all(_is_minor(*address) for address in snapshot.components)
        if minor and self._disk.submit(self._file.holds_earlier_saves).result():
            return "Nothing was built, so only the time and the player's place and hotbar are lost."
        if (scene := snapshot.meta.scene).startswith("./"):
            snapshot = replace(snapshot, meta=replace(snapshot.meta, scene=(self._file.path.parent / scene).as_posix()))
        name = f"{self._file.path.stem[:40]} rescued {datetime.now():%Y-%m-%d %H.%M.%S}{SUFFIX}"
        for folder in (worlds_folder, lambda: Path(tempfile.mkdtemp(prefix="ecsworld-"))):
            with suppress(OSError, sqlite3.Error, SaveError):
                (path := folder() / name).parent.mkdir(parents=True, exist_ok=True)
                if not path.exists():
                    self._disk.submit(self._file.write_copy, snapshot, path).result()
                    return f"It has been saved whole as {path} instead."
        return "There was no room anywhere else, so the changes since the last save are lost."


def _is_minor(key: str, name: str) -> bool:
    """Whether a record changes with no edit and no plugin, as the clock does, and so is not worth a rescue copy."""
    plugin, _, _ = name.rpartition(":")
    return not is_spawned_key(key) and (not plugin or is_built_in(plugin))


def _cause(error: BaseException) -> str:
    return cause_of(error).rstrip(".")
