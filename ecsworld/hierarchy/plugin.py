"""World matrices from transforms and parents, and the camera's view."""

from ecsworld.components import Parent, Transform
from ecsworld.core.app import App
from ecsworld.core.change_tracking import on_add_many, on_remove_many, on_swap_many
from ecsworld.core.view import View
from ecsworld.ecs.schedule import Stage
from ecsworld.ecs.store import Store
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.systems.hierarchy.transforms import parents_changed, transforms, transforms_swapped
from ecsworld.systems.hierarchy.view import view


def setup(app: App) -> None:
    table = app.resource(Store).table(Transform)
    assert table is not None
    app.add_resource(Transforms(table))
    app.add_resource(View())
    on_swap_many(app, Transform, transforms_swapped)
    on_add_many(app, Parent, parents_changed)
    on_remove_many(app, Parent, parents_changed)
    parents_changed(app.world, [entity for entity, _ in app.world.query(Parent, Transform)])
    app.add_system(transforms, Stage.TRANSFORM)
    app.add_system(view, Stage.TRANSFORM, after=transforms)
