"""The rows that props have in the PropTables."""

import numpy as np

from ecsworld.components import Material, Primitive, Prop
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.props import styles
from ecsworld.props.assets import Models
from ecsworld.props.events import PropFailed
from ecsworld.props.instances import DECAL
from ecsworld.props.placement import Placement
from ecsworld.props.poses import REST
from ecsworld.props.tables import PropTables


class PropRows:
    def __init__(self, world: World) -> None:
        self._world = world
        self._models = world.resource(Models)
        self._tables = world.resource(PropTables)
        self._transforms = world.resource(Transforms)
        self._row_of: dict[Entity, int] = {}
        self.at: dict[int, tuple[Placement, Entity | None]] = {}
        """The primitive in each row; None for a prop's box."""

    def add_primitive(self, placement: Placement, child: Entity, part: int) -> None:
        row = self._row_of[child] = self._tables.claim()
        placement.primitives[child], self.at[row] = part, (placement, child)

    def drop_primitive(self, child: Entity) -> None:
        if (row := self._row_of.pop(child, None)) is not None:
            placement, _ = self.at.pop(row)
            self._tables.release(row)
            placement.asset.poses.part_rows[placement.pose, placement.primitives.pop(child)] = -1

    def anchor(self, placement: Placement) -> None:
        """Ties a prop's rows to its Transform, which may have been replaced."""
        rows = [self._row_of[child] for child in placement.primitives]
        if placement.box_row is not None:
            rows.append(placement.box_row)
        for row in rows:
            self._tables.anchors[row], self._tables.dirty[row] = self._transforms.row_of.get(placement.entity, -1), True

    def add_box(self, placement: Placement) -> None:
        tables, row = self._tables, self._tables.claim()
        placement.box_row, self.at[row] = row, (placement, None)
        spans = [placement.asset.prepared.span(axis) for axis in np.identity(3)]
        tables.offsets[row], tables.own_boxes[row] = np.identity(4), np.transpose(spans).ravel()
        anchor = self._transforms.row_of.get(placement.entity, -1)
        tables.anchors[row], tables.dirty[row] = anchor, True
        if anchor >= 0 and not self._transforms.dirty[anchor]:
            tables.follow(self._transforms, row)

    def drop_box(self, placement: Placement) -> None:
        if placement.box_row is not None:
            del self.at[placement.box_row]
            self._tables.release(placement.box_row)
            placement.box_row = None

    def adopt_pose(self, placement: Placement) -> None:
        """Points a prop's rows at its pose."""
        tables, poses, pose = self._tables, placement.asset.poses, placement.pose
        for child, part in placement.primitives.items():
            row = self._row_of[child]
            tables.offsets[row], tables.own_boxes[row] = poses.offsets[pose, part], poses.boxes[pose, part]
            tables.flipped[row], tables.dirty[row] = poses.flipped[pose, part], True
            tables.pose_texels[row] = poses.texels_of(pose, part)
            if pose != REST:
                poses.part_rows[pose, part] = row

    def restyle(self, placement: Placement, prop: Prop) -> None:
        world, asset, prepared = self._world, placement.asset, placement.asset.prepared
        shared = world.try_get(placement.entity, Material)
        try:
            variant = None if asset.error else prepared.variant(prop.variant)
        except BadValueError as error:
            variant = None
            world.emit(PropFailed(placement.entity, "variant", str(error)))
        for child, number in placement.primitives.items():
            geometry = prepared.parts[number].geometry
            own = prepared.geometries[geometry]
            material = own.material if variant is None else own.variants.get(variant, own.material)
            overrides = styles.overrides(world.try_get(child, Material), shared)
            passes = styles.passes(prepared.model.materials[material], overrides, prop.cast_shadows)
            passes |= DECAL * (geometry in prepared.decals)
            rank = styles.rank(prepared.model.materials[material], geometry)
            batch = self._models.batch(asset, geometry, material)
            visible = (primitive := world.try_get(child, Primitive)) is not None and primitive.visible
            self._tables.restyle(self._row_of[child], batch, passes * visible, overrides, rank)
