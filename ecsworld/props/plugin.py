"""glTF props, their poses and their animation."""

from functools import partial

from ecsworld.components import Material, Primitive, Prop, Transform
from ecsworld.components.mesh import Mesh
from ecsworld.components.props import Fitting
from ecsworld.core.app import App
from ecsworld.core.change_tracking import on_remove_many, on_swap_many, track_changes
from ecsworld.core.providing import provide_all
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.props.api import Props
from ecsworld.props.assets import Models
from ecsworld.props.builder import PropBuilder
from ecsworld.props.child_entities import PropChildEntities
from ecsworld.props.events import PropFailed, PropsBuilt
from ecsworld.props.table import PrimitiveTable
from ecsworld.systems.hierarchy.transforms import transforms
from ecsworld.systems.props.animation import animation, forget_gaits
from ecsworld.systems.props.posing import posing
from ecsworld.systems.props.props import (
    primitives_removed,
    prop_bounds,
    props,
    props_removed,
    refit,
    reject_mesh_component,
    report_failure,
    transforms_swapped,
)

requires = ("ecsworld.hierarchy",)


def setup(app: App) -> None:
    provide_all(app, PrimitiveTable, Models, PropBuilder)
    app.provide(Props, lambda world: Props(world, world.resource(PropBuilder)))
    app.resource(EntityStash).prop_children = PropChildEntities(app.world)
    app.resource(Ownership).on_revoke(partial(setattr, app.resource(EntityStash), "prop_children", None))
    for kind in (Prop, Primitive, Material):
        track_changes(app, kind, lambda world: world.resource(PropBuilder).changed)
    on_remove_many(app, Prop, props_removed)
    on_remove_many(app, Primitive, primitives_removed)
    app.on_add(Mesh, reject_mesh_component)
    app.on(PropFailed, report_failure)
    app.on(PropsBuilt, forget_gaits)
    app.on_add(Fitting, refit)
    app.on_remove(Fitting, refit)
    on_swap_many(app, Transform, transforms_swapped)
    app.add_system(animation, Stage.UPDATE)
    app.add_system(props, Stage.TRANSFORM, before=transforms)
    app.add_system(posing, Stage.TRANSFORM, after=props, before=transforms)
    app.add_system(prop_bounds, Stage.TRANSFORM, after=transforms)
