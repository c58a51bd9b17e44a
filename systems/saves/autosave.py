"""Restores the world at the start, and saves it every few seconds and at the end."""

from ecsworld.core import events
from ecsworld.core.faults import Faults
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.world import World
from ecsworld.saves.saver import Saver
from ecsworld.scene.events import SceneUpdated
from ecsworld.scene_copies.events import CopiesChanged, CopiesChanging


def autosave(world: World, dt: float) -> None:
    if (saver := world.try_resource(Saver)) is not None:
        saver.autosave(dt)
    elif (path := world.resource(StartOptions).world) is not None:
        message = f"The world {path} is no longer being saved, because a plugin removed saving. Open it again."
        world.resource(Faults).pin(Saver, message)


def restore(world: World, _: events.Started) -> None:
    if (saver := world.try_resource(Saver)) is not None:
        saver.restore()


def note_start(world: World, _: events.StartFinished) -> None:
    if (saver := world.try_resource(Saver)) is not None:
        saver.note_start()


def restore_late_player(world: World, event: events.PluginStarted) -> None:
    if event.name == "ecsworld.player" and (saver := world.try_resource(Saver)) is not None:
        saver.restore_player()


def record_plugin_data(world: World, event: events.PluginLeaving) -> None:
    if (saver := world.try_resource(Saver)) is not None:
        saver.plugin_leaving(event.name)


def restore_plugin_data(world: World, _: events.PluginAdded | events.RegisteredLate) -> None:
    if (saver := world.try_resource(Saver)) is not None:
        saver.classes_added()


def record_entity_data(world: World, event: events.Stashing) -> None:
    if (saver := world.try_resource(Saver)) is not None:
        saver.entities_leaving(event.entities)


def restore_entity_data(world: World, event: SceneUpdated | events.EntitiesRestored) -> None:
    if (saver := world.try_resource(Saver)) is not None:
        saver.entities_back(event.entities if isinstance(event, events.EntitiesRestored) else (event.entity,))


def note_changed_copies(world: World, _: CopiesChanging) -> None:
    if (saver := world.try_resource(Saver)) is not None:
        saver.copies_changing()


def restore_copies(world: World, _: CopiesChanged) -> None:
    if (saver := world.try_resource(Saver)) is not None:
        saver.copies_changed()


def save_last(world: World, _: events.Closed) -> None:
    if (saver := world.try_resource(Saver)) is not None:
        saver.save_last()
