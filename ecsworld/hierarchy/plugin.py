"""World matrices from transforms and parents, and the camera's view."""

from ecsworld.components import Parent, Transform
from ecsworld.core.app import App
from ecsworld.core.change_tracking import on_swap
from ecsworld.core.view import View
from ecsworld.ecs.schedule import Stage
from ecsworld.ecs.store import Store
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.systems.hierarchy.transforms import parent_changed, transform_swapped, transforms
from ecsworld.systems.hierarchy.view import view


def setup(app: App) -> None:
    table = app.resource(Store).table(Transform)
    assert table is not None
    app.add_resource(Transforms(table))
    app.add_resource(View())
    on_swap(app, Transform, transform_swapped)
    app.on_add(Parent, parent_changed)
    app.on_remove(Parent, parent_changed)
    for entity, (parent, _) in app.world.query(Parent, Transform):
        parent_changed(app.world, entity, parent)
    app.add_system(transforms, Stage.TRANSFORM)
    app.add_system(view, Stage.TRANSFORM, after=transforms)
