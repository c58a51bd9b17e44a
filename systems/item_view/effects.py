"""The knocks and crumbs of digging, and the sound of picking up."""

from ecsworld.components import Transform
from ecsworld.core.time import Time
from ecsworld.drops.events import PickedUp
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.particles.particles import Particles
from ecsworld.player.events import BlockStruck
from ecsworld.sound.built_in import PitchJitter
from ecsworld.sound.sounds import Sounds
from ecsworld.voxel.storage.store import VoxelStore

QUIET_FOR = 0.07
"""Seconds after a pickup's sound. A heap would otherwise use up the mixer's voices."""


def knock(world: World, blow: BlockStruck) -> None:
    state, out = world.resource(VoxelStore).state(blow.hit.position), Vec3(*blow.hit.normal)
    if (sounds := world.try_resource(Sounds)) is not None:
        pitch = world.resource(PitchJitter).apply(0.85)
        sounds.play(f"place_{state.type.sound}", blow.hit.point, volume=0.35, pitch=pitch)
    if (particles := world.try_resource(Particles)) is not None:
        start, velocity = blow.hit.point + out * 0.08, out * 0.9 + Vec3(0, 1.2, 0)
        particles.burst(start, 4, block=str(state), speed=1.3, size=0.07, life=0.6, velocity=velocity)


class PickupSound:
    def __init__(self) -> None:
        self._last = -QUIET_FOR

    def __call__(self, world: World, event: PickedUp) -> None:
        sounds, transform, now = (
            world.try_resource(Sounds),
            world.try_get(event.by, Transform),
            world.resource(Time).elapsed,
        )
        if sounds is not None and transform is not None and not 0 <= now - self._last < QUIET_FOR:
            self._last = now
            pitch = world.resource(PitchJitter).apply(1.25)
            sounds.play("pickup", transform.position + Vec3(0, 1, 0), volume=0.45, pitch=pitch)
