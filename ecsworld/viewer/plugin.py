"""The model viewer: one model, lit as in a studio, and a camera that orbits it."""

from collections.abc import Callable

from ecsworld.core.app import App
from ecsworld.core.events import Started
from ecsworld.core.screen import Screen
from ecsworld.core.sky import Sky
from ecsworld.ecs.schedule import Stage
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.systems.viewer.caption import caption
from ecsworld.systems.viewer.framing import spawn_model_and_camera
from ecsworld.systems.viewer.orbit import orbit


def viewer_plugin(model: PreparedModel) -> Callable[[App], None]:
    """The model becomes a resource, for the viewer's systems."""

    def viewer(app: App) -> None:
        app.add_resource(model)
        app.resource(Sky).studio = True
        app.resource(Screen).captures_pointer = False
        app.on(Started, spawn_model_and_camera)
        app.add_system(orbit, Stage.INPUT, after="pause")
        app.add_system(caption, Stage.UI, after="post_processing", before="present")

    return viewer
