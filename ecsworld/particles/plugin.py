"""Chips, splashes, smoke and fire. They need neither voxels nor a picture."""

from ecsworld.blocks.events import BlockBroken
from ecsworld.blocks.ids import BlockIds
from ecsworld.components.bodies import Splash
from ecsworld.core.app import App
from ecsworld.core.events import Started
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.particles.particles import Particles, Swarm
from ecsworld.systems.particles.debris import chips, spray
from ecsworld.systems.particles.particles import Moving


def setup(app: App) -> None:
    app.add_resource(swarm := Swarm())
    app.add_resource(Particles(swarm, lambda block: app.resource(BlockIds).id(block)))
    app.on(BlockBroken, chips)
    app.on(Splash, spray)
    app.add_system(Moving(), Stage.UPDATE, name="particles")
    if "ecsworld.rendering" in app.plugins:
        _draw_them(app)
    else:  # A script may add it later.
        app.on(Started, lambda _: _draw_them(app) if "ecsworld.rendering" in app.plugins else None)


def _draw_them(app: App) -> None:
    # Imported here, so that a simulation imports no OpenGL.
    from ecsworld.render.hooks import DrawHooks
    from ecsworld.render.particle_pass import ParticlePass, ParticleQueue
    from ecsworld.systems.render.particle_queue import particle_queue

    provide_all(app, ParticleQueue, ParticlePass)
    app.add_system(particle_queue, Stage.RENDER_QUEUE)
    hooks = app.resource(DrawHooks)
    hooks.add(hooks.solid, lambda: app.resource(ParticlePass).draw_chips())
    hooks.add(hooks.blended, lambda: app.resource(ParticlePass).draw_puffs())
