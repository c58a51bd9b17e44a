"""Chooses the point and spot lights for this frame."""

import numpy as np

from ecsworld.components import Light
from ecsworld.core.view import View
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.render.graphics import Graphics
from ecsworld.render.lamps import Lamps, LampUniforms
from ecsworld.render.programs import UNITS


def lamps(world: World, dt: float) -> None:
    table, transforms, uniforms = world.resource(Lamps), world.resource(Transforms), world.resource(LampUniforms)
    for entity in table.changed:
        table.store(entity, world.try_get(entity, Light), transforms.row_of.get(entity, -1))
    table.changed.clear()
    uniforms.bind(UNITS["Lamps"])
    if not len(table) and not len(table.chosen):
        return
    eye = np.array(world.resource(View).eye)
    strengths = table.choose(transforms.origins, eye, world.resource(Graphics).level.lamps)
    rows, count = table.chosen, len(table.chosen)
    axes = -transforms.bases[table.transform_rows[rows], :, 2]
    axes /= np.maximum(np.linalg.norm(axes, axis=1, keepdims=True), 1e-30)
    uniforms["count"], uniforms["shadowed"] = count, -1
    uniforms["positions"][:count] = np.column_stack([table.positions - eye, table.ranges[rows] ** -2])
    uniforms["colors"][:count] = np.column_stack([table.colors[rows] * strengths[:, None], table.cones[rows, 1]])
    uniforms["cones"][:count, :3] = axes * table.cones[rows, :1]
    uniforms["low"][:3] = (table.positions - eye - table.ranges[rows, None]).min(axis=0, initial=1e30)
    uniforms["high"][:3] = (table.positions - eye + table.ranges[rows, None]).max(axis=0, initial=-1e30)
    uniforms.upload()


def light_moved(world: World, entity: Entity) -> None:
    if world.try_get(entity, Light) is not None:
        world.resource(Lamps).changed[entity] = None
