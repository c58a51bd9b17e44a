"""Updates how each primitive is drawn, from the change flags of the PrimitiveTable."""

import numpy as np

from ecsworld.components import Material, Primitive, Prop
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.props.placement import Placement
from ecsworld.props.table import EMPTY_BOX, PrimitiveTable
from ecsworld.render.props import styles
from ecsworld.render.props.instances import Batches, InstanceTextures, PropInstances
from ecsworld.render.props.kernels import CASTS, DECAL, FIRST_OVERRIDE
from ecsworld.render.shadows.dirty_regions import DirtyShadowRegions


def prop_instances(world: World, dt: float) -> None:
    table = world.resource(PrimitiveTable)
    if not table.end:
        return
    instances, batches = world.resource(PropInstances), world.resource(Batches)
    shadows = world.resource(DirtyShadowRegions)
    if len(rows := instances.take_restyled()):
        old_casters = instances.last_boxes[rows[instances.passes[rows] & CASTS != 0]]
        shadows.add_boxes(old_casters[np.isfinite(old_casters[:, 0])])
        instances.passes[rows], instances.last_boxes[rows] = 0, EMPTY_BOX
    for row in rows.tolist():
        placement, child = table.owners.get(row, (None, None))
        if placement is not None and child is not None:
            _restyle(world, instances, batches, row, placement, child)
    batches.drop_unused()
    shadows.add_boxes(instances.update_moved())
    instances.upload(world.resource(InstanceTextures))


def _restyle(
    world: World, instances: PropInstances, batches: Batches, row: int, placement: Placement, child: Entity
) -> None:
    prop, primitive = world.try_get(placement.entity, Prop), world.try_get(child, Primitive)
    if prop is None or primitive is None:
        return
    asset, part = placement.asset, placement.primitives[child]
    geometry_index = asset.prepared.parts[part].geometry
    geometry, variant = asset.prepared.geometries[geometry_index], placement.variant
    material_index = geometry.material if variant is None else geometry.variants.get(variant, geometry.material)
    material = asset.prepared.model.materials[material_index]
    overrides = styles.overrides(world.try_get(child, Material), world.try_get(placement.entity, Material))
    passes = styles.passes(material, overrides, prop.cast_shadows) | DECAL * (geometry_index in asset.prepared.decals)
    passes *= placement.entity not in world.resource(PrimitiveTable).unseen
    instances.batch_ids[row] = batches.id_for(asset, geometry_index, material_index)
    instances.passes[row], instances.records[row, FIRST_OVERRIDE:] = passes * primitive.visible, overrides
    instances.ranks[row] = styles.rank(material, geometry_index)
    instances.pose_texels[row] = asset.poses.texels_of(placement.pose, part)
