"""The props and lights of a scene file."""

from ecsworld.app import App
from ecsworld.components.props import Hidden
from ecsworld.ecs.schedule import Stage
from ecsworld.events import PropBuilt, PropFailed, Started
from ecsworld.resources.providing import provide_all
from ecsworld.scene.spawning import OpenScene
from ecsworld.systems.hiding import hide, hide_on_building, unhide
from ecsworld.systems.scene import open_scene, report_failure, report_warnings
from ecsworld.systems.scene_advice import NewlyBuilt, advise, face_target, warn_of_burial

requires = ("ecsworld.voxels", "ecsworld.models")


def setup(app: App) -> None:
    provide_all(app, NewlyBuilt, OpenScene)
    app.on(Started, open_scene)
    app.on(PropFailed, report_failure)
    app.on(PropBuilt, report_warnings)
    app.on(PropBuilt, advise)
    app.on(PropBuilt, face_target)
    app.on(PropBuilt, hide_on_building)
    app.on_add(Hidden, hide)
    app.on_remove(Hidden, unhide)
    app.add_system(warn_of_burial, Stage.STREAMING)
