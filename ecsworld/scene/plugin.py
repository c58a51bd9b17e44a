"""The props, entities and lights of a scene file."""

from ecsworld.components.props import Fitting, Hidden
from ecsworld.core.app import App
from ecsworld.core.events import Started, StartFinished
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.props.events import PropFailed, PropsBuilt
from ecsworld.scene.checks.burial import PendingBurialChecks
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.systems.scene.hiding import hide, hide_on_building, unhide
from ecsworld.systems.scene.loading import open_scene, report_failure, report_warnings
from ecsworld.systems.scene.standing import stand_marker
from ecsworld.systems.scene.visibility_checks import check_built_props, face_marker, face_target, warn_of_burial

requires = ("ecsworld.voxels", "ecsworld.models")


def setup(app: App) -> None:
    provide_all(app, PendingBurialChecks, OpenScene)
    app.on(Started, open_scene)
    app.on(PropFailed, report_failure)
    app.on(PropsBuilt, report_warnings)
    app.on(PropsBuilt, check_built_props)
    app.on(PropsBuilt, face_target)
    app.on(PropsBuilt, hide_on_building)
    app.on(StartFinished, face_marker)
    app.on_add(Fitting, stand_marker)
    app.on_add(Hidden, hide)
    app.on_remove(Hidden, unhide)
    app.add_system(warn_of_burial, Stage.STREAMING)
