"""glTF props, their poses and their animation."""

from functools import partial

from ecsworld.components import Material, Primitive, Prop, Transform
from ecsworld.components.mesh import Mesh
from ecsworld.components.props import Fitting
from ecsworld.core.app import App
from ecsworld.core.change_tracking import on_swap, track_changes
from ecsworld.core.providing import provide_all
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.props.api import Props
from ecsworld.props.assets import Models
from ecsworld.props.builder import PropBuilder
from ecsworld.props.child_entities import PropChildEntities
from ecsworld.props.events import PropBuilt, PropFailed
from ecsworld.props.table import PrimitiveTable
from ecsworld.systems.hierarchy.transforms import transforms
from ecsworld.systems.props.animation import animation, forget_gaits
from ecsworld.systems.props.posing import posing
from ecsworld.systems.props.props import (
    primitive_removed,
    prop_bounds,
    prop_removed,
    props,
    refit,
    reject_mesh_component,
    report_failure,
    transform_swapped,
)

requires = ("ecsworld.hierarchy",)


def setup(app: App) -> None:
    provide_all(app, PrimitiveTable, Models, PropBuilder)
    app.provide(Props, lambda world: Props(world, world.resource(PropBuilder)))
    app.resource(EntityStash).prop_children = PropChildEntities(app.world)
    app.resource(Ownership).on_revoke(partial(setattr, app.resource(EntityStash), "prop_children", None))
    for kind in (Prop, Primitive, Material):
        track_changes(app, kind, lambda world: world.resource(PropBuilder).changed)
    app.on_remove(Prop, prop_removed)
    app.on_remove(Primitive, primitive_removed)
    app.on_add(Mesh, reject_mesh_component)
    app.on(PropFailed, report_failure)
    app.on(PropBuilt, forget_gaits)
    app.on_add(Fitting, refit)
    app.on_remove(Fitting, refit)
    on_swap(app, Transform, transform_swapped)
    app.add_system(animation, Stage.UPDATE)
    app.add_system(props, Stage.TRANSFORM, before=transforms)
    app.add_system(posing, Stage.TRANSFORM, after=props, before=transforms)
    app.add_system(prop_bounds, Stage.TRANSFORM, after=transforms)
