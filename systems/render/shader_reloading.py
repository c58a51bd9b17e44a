"""Compiles the built-in shaders again when one of their files is saved."""

from ecsworld.core.faults import Faults
from ecsworld.core.file_watcher import FilesChanged
from ecsworld.core.screen import Screen
from ecsworld.ecs.world import World
from ecsworld.render.programs import Programs
from ecsworld.render.shader_files import ShaderFiles
from ecsworld.render.shadows.dirty_regions import DirtyShadowRegions


def mark_shaders_changed(world: World, event: FilesChanged) -> None:
    """For the plugins' passes too. Compiling waits for the UPLOAD stage."""
    if isinstance(event.key, ShaderFiles):
        event.key.changed = True


def shader_reloading(world: World, dt: float) -> None:
    programs, faults = world.resource(Programs), world.resource(Faults)
    if programs.files.changed:
        programs.reload()
        world.resource(DirtyShadowRegions).add_everything()
        world.resource(Screen).stale = True
    if programs.error is None:
        faults.clear(Programs)
    else:
        faults.pin(Programs, f"A built-in shader has an error, and the last good one is kept. {programs.error}")
