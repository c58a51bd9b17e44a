"""Props that wander about, and the built-in animals."""

from ecsworld.animals.species import add_animals
from ecsworld.components.animals import Wander
from ecsworld.core.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.props.events import AnimationFinished
from ecsworld.systems.animals.wandering import resume_clips, wander_removed, wandering
from ecsworld.systems.navigation.navigation import navigation

requires = ("ecsworld.voxels", "ecsworld.navigation")


def setup(app: App) -> None:
    app.add_component(Wander)
    app.on_remove(Wander, wander_removed)
    app.on(AnimationFinished, resume_clips)
    app.add_system(wandering, Stage.FIXED_UPDATE, before=navigation)
    # Not required, so that Wander works without creatures and health.
    if "ecsworld.creatures" in app.plugins:
        add_animals(app.world)
