"""World matrices from transforms and parents, and the camera's view."""

from ecsworld.app import App
from ecsworld.components import Parent, Transform
from ecsworld.ecs.schedule import Stage
from ecsworld.resources.transforms import Transforms
from ecsworld.resources.view import View
from ecsworld.systems.transforms import relink, transform_added, transform_removed, transforms
from ecsworld.systems.view import view


def setup(app: App) -> None:
    app.add_resource(Transforms())
    app.add_resource(View())
    app.on_add(Transform, transform_added)
    app.on_remove(Transform, transform_removed)
    app.on_add(Parent, relink)
    app.on_remove(Parent, relink)
    app.add_system(transforms, Stage.TRANSFORM)
    app.add_system(view, Stage.TRANSFORM, after=transforms)
