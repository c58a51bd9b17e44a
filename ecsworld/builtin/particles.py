"""Chips, splashes, smoke and fire. They need neither voxels nor a picture."""

from ecsworld.app import App
from ecsworld.components.gait import Splash
from ecsworld.ecs.schedule import Stage
from ecsworld.events import BlockBroken, Started
from ecsworld.resources.block_ids import BlockIds
from ecsworld.resources.particles import Particles, Swarm
from ecsworld.resources.providing import provide_all
from ecsworld.systems.debris import chips, spray
from ecsworld.systems.particles import Moving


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
    from ecsworld.systems.particle_queue import particle_queue

    provide_all(app, ParticleQueue, ParticlePass)
    app.add_system(particle_queue, Stage.RENDER_QUEUE)
    hooks = app.resource(DrawHooks)
    hooks.add(hooks.solid, lambda: app.resource(ParticlePass).draw_chips())
    hooks.add(hooks.blended, lambda: app.resource(ParticlePass).draw_puffs())
