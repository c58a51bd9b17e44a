"""Compiles the built-in shaders again when one of their files is saved."""

from ecsworld.core.faults import Faults
from ecsworld.core.screen import Screen
from ecsworld.ecs.world import World
from ecsworld.props.dirty_regions import DirtyShadowRegions
from ecsworld.render.programs import Programs


def shader_reloading(world: World, dt: float) -> None:
    programs, faults = world.resource(Programs), world.resource(Faults)
    if programs.files.changed(dt):
        programs.reload()
        world.resource(DirtyShadowRegions).add_everything()
        world.resource(Screen).stale = True
    if programs.error is None:
        faults.clear(Programs)
    else:
        faults.pin(Programs, f"A built-in shader has an error, and the last good one is kept. {programs.error}")
