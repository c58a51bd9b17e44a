"""World matrices from transforms and parents, and the camera's view."""

from ecsworld.components import Parent, Transform
from ecsworld.core.app import App
from ecsworld.core.view import View
from ecsworld.ecs.schedule import Stage
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.systems.hierarchy.transforms import relink, transform_added, transform_removed, transforms
from ecsworld.systems.hierarchy.view import view


def setup(app: App) -> None:
    app.add_resource(Transforms())
    app.add_resource(View())
    app.on_add(Transform, transform_added)
    app.on_remove(Transform, transform_removed)
    app.on_add(Parent, relink)
    app.on_remove(Parent, relink)
    app.add_system(transforms, Stage.TRANSFORM)
    app.add_system(view, Stage.TRANSFORM, after=transforms)
