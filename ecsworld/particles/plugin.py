"""Particles: chips, splashes, smoke and fire."""

from ecsworld.blocks.events import BlockBroken
from ecsworld.blocks.ids import BlockIds
from ecsworld.bodies.events import Splash
from ecsworld.core.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.particles.particles import ParticlePool, Particles
from ecsworld.systems.particles.debris import emit_debris, emit_splash
from ecsworld.systems.particles.particles import MoveParticles


def setup(app: App) -> None:
    app.add_resource(pool := ParticlePool())
    app.add_resource(Particles(pool, lambda block: app.resource(BlockIds).id(block)))
    app.on(BlockBroken, emit_debris)
    app.on(Splash, emit_splash)
    app.add_system(MoveParticles(), Stage.UPDATE, name="particles")
