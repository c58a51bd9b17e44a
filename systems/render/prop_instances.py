"""Updates how each primitive is drawn, from the change flags of the PrimitiveTable."""

from collections import defaultdict
from typing import Any

import numpy as np

from ecsworld.components import Material, Primitive, Prop
from ecsworld.ecs.rows import index_of
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.props.table import EMPTY_BOX, PrimitiveTable
from ecsworld.render.props import styles
from ecsworld.render.props.instances import Batches, InstanceTextures, PropInstances
from ecsworld.render.props.kernels import CASTS, DECAL, FIRST_OVERRIDE
from ecsworld.render.shadows.dirty_regions import DirtyShadowRegions

_NO_OWNER = None, None
_NOTHING: dict[type, Any] = {}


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
        _restyle(world, instances, batches, rows)
        instances.used_passes = int(np.bitwise_or.reduce(instances.passes))
    batches.drop_unused()
    shadows.add_boxes(instances.update_moved())
    instances.upload(world.resource(InstanceTextures))


def _restyle(world: World, instances: PropInstances, batches: Batches, rows: Array) -> None:
    """Works out each style once, however many rows have it."""
    table, components = world.resource(PrimitiveTable), world.resource(Store).components
    groups: defaultdict[tuple[Any, ...], list[int]] = defaultdict(list)
    for row in rows.tolist():
        placement, child = table.owners.get(row, _NO_OWNER)
        if placement is None or child is None:
            continue
        of_prop, of_child = components.get(placement.entity, _NOTHING), components.get(child, _NOTHING)
        if Prop in of_prop and Primitive in of_child:
            shown = of_child[Primitive].visible and placement.entity not in table.unseen
            part, casts = placement.primitives[child], of_prop[Prop].cast_shadows
            looks = styles.looks(of_child.get(Material), of_prop.get(Material))
            groups[placement.asset, part, placement.variant, placement.pose, looks, casts, shown].append(row)
    for (asset, part, variant, pose, looks, casts, shown), group in groups.items():
        at = index_of(group)
        geometry_index = asset.prepared.parts[part].geometry
        geometry = asset.prepared.geometries[geometry_index]
        material_index = geometry.material if variant is None else geometry.variants.get(variant, geometry.material)
        material, overrides = asset.prepared.model.materials[material_index], styles.overrides(looks)
        passes = styles.passes(material, overrides, casts) | DECAL * (geometry_index in asset.prepared.decals)
        instances.batch_ids[at] = batches.id_for(asset, geometry_index, material_index)
        instances.passes[at], instances.records[at, FIRST_OVERRIDE:] = passes * shown, overrides
        instances.ranks[at] = styles.rank(material, geometry_index)
        instances.pose_texels[at] = asset.poses.texels_of(pose, part)
