"""The model viewer: one model or structure, lit as in a studio, and a camera that orbits it."""

from collections.abc import Callable

from ecsworld.core.app import App
from ecsworld.core.events import Started
from ecsworld.core.screen import Screen
from ecsworld.core.sky import Sky
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.viewer.caption import caption
from ecsworld.systems.viewer.framing import show_subject
from ecsworld.systems.viewer.orbit import orbit
from ecsworld.viewer.subject import ViewerSubject


def viewer_plugin(subject: ViewerSubject) -> Callable[[App], None]:
    """The subject becomes a resource, for the viewer's systems."""

    def viewer(app: App) -> None:
        app.add_resource(subject)
        app.resource(Sky).studio = True
        app.resource(Screen).captures_pointer = False
        app.on(Started, show_subject)
        app.add_system(orbit, Stage.INPUT, after="pause")
        app.add_system(caption, Stage.UI, after="post_processing", before="present")

    return viewer
