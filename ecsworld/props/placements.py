"""Keeps each Prop's primitives, lights, nodes and pose in step with its components."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ecsworld.components import Collider, Material, Name, Parent, Primitive, Prop, Transform
from ecsworld.components.mesh import Mesh
from ecsworld.components.props import Fitting
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.events import PropBuilt, PropFailed
from ecsworld.maths import Quat, Vec3, aimed
from ecsworld.models.rig import FIRST_JOINT, FIRST_WEIGHT, WEIGHTS
from ecsworld.physics.hierarchy import FIELDS, ROTATION, SCALE
from ecsworld.props import styles
from ecsworld.props.fitting import fit_prop
from ecsworld.props.library import Asset, Models
from ecsworld.props.meshes import offer_mesh
from ecsworld.props.poses import REST
from ecsworld.render.prop_tables import PropTables
from ecsworld.resources.transforms import Transforms
from ecsworld.voxel.layout import Array


@dataclass(eq=False, slots=True)
class Placement:
    entity: Entity
    asset: Asset
    built: bool = False
    primitives: dict[Entity, int] = field(default_factory=dict)
    """The number of the part that each one draws."""
    lights: dict[Entity, int] = field(default_factory=dict)
    """The node that each one sits at."""
    nodes: dict[int, Entity] = field(default_factory=dict)
    box_row: int | None = None
    """Its row in the PropTables while it collides as a box."""
    fitting: Fitting | None = None
    """The one that has been applied."""
    pose: int = REST
    clip: str | int | None = None
    """What its Animation asked for when the pose last looked."""
    fading: float = 0.0
    """How much of the pose before that clip is left."""


class Placements:
    def __init__(self, world: World) -> None:
        self._world = world
        self._models = world.resource(Models)
        self._tables = world.resource(PropTables)
        self._transforms = world.resource(Transforms)
        self._row_of: dict[Entity, int] = {}
        self._kept_nodes: dict[Entity, list[Entity]] = {}
        """Node entities outlive a change of model, with what is attached to them, if the new one has their names."""
        self.of: dict[Entity, Placement] = {}
        self.posed: dict[Entity, Placement] = {}
        self.waiting: dict[Asset, dict[Entity, None]] = {}
        """Props that are not built yet, oldest first."""
        self.changed: dict[Entity, None] = {}
        """Props and primitives whose components have been assigned to."""
        self.reshaped: dict[Entity, None] = {}
        """Props whose Collider has changed."""
        self.at_row: dict[int, tuple[Placement, Entity | None]] = {}
        """The primitive in each row of the PropTables; None for a prop's box."""

    def refresh(self, entity: Entity) -> None:
        """Acts on a change to a prop or a primitive."""
        self.changed.pop(entity, None)
        if (primitive := self._world.try_get(entity, Primitive)) is not None and primitive.prop in self.of:
            self._restyle(self.of[primitive.prop])
        prop, placement = self._world.try_get(entity, Prop), self.of.get(entity)
        path = None if prop is None else self._path_of(prop.model)
        if placement is not None and placement.asset.path == path:
            if placement.built:
                self._fit(placement)
            self._restyle(placement)
        else:
            self.replace(entity, path)
        for node in self._kept_nodes.pop(entity, ()) if prop is None else ():
            self._world.despawn(node)

    def replace(self, entity: Entity, path: Path | None) -> None:
        """Takes down what a prop shows, and starts on a model."""
        if (old := self.of.get(entity)) is not None:
            for child in (*old.primitives, *old.lights):
                self._world.despawn(child)
                self.forget_primitive(child, entity)
            if old.nodes:
                self._kept_nodes[entity] = list(old.nodes.values())
            self._drop_box(old)
            del self.of[entity]
            if self.posed.pop(entity, None):
                old.asset.poses.release(old.pose)
            self.waiting.get(old.asset, {}).pop(entity, None)
            self._models.release(old.asset)
        if path is not None:
            self.of[entity] = Placement(entity, self._models.acquire(path))
            self.waiting.setdefault(self.of[entity].asset, {})[entity] = None

    def built(self, entity: Entity) -> Placement:
        """A prop's placement, waiting for its model if need be."""
        self._world.get(entity, Prop)
        if entity in self.changed:
            self.refresh(entity)
        placement = self.of[entity]
        if not placement.built:
            self._models.is_ready(placement.asset, wait=True)
            self._build(placement)
        return placement

    def anchor(self, entity: Entity) -> None:
        """Ties a prop's primitives to its Transform, which may have been replaced."""
        if (placement := self.of.get(entity)) is None:
            return
        rows = [self._row_of[child] for child in placement.primitives]
        if placement.box_row is not None:
            rows.append(placement.box_row)
        if rows:
            self._tables.anchors[rows], self._tables.dirty[rows] = self._transforms.row_of.get(entity, -1), True

    def update_boxes(self) -> None:
        """Acts on changes to Colliders."""
        while self.reshaped:
            entity, _ = self.reshaped.popitem()
            placement, collider = self.of.get(entity), self._world.try_get(entity, Collider)
            if placement is None or not placement.built:
                continue
            if collider is None or collider.shape != "box":
                self._drop_box(placement)
            elif placement.box_row is None and placement.asset.prepared.parts:
                self._add_box(placement)

    def forget_primitive(self, entity: Entity, prop: Entity) -> None:
        if entity in self._row_of:
            del self.at_row[self._row_of[entity]]
            self._tables.release(self._row_of.pop(entity))
            placement = self.of[prop]
            placement.asset.poses.part_rows[placement.pose, placement.primitives.pop(entity)] = -1

    def own_pose(self, placement: Placement) -> int:
        if placement.pose == REST:
            placement.pose = placement.asset.poses.claim()
            placement.asset.poses.part_rows[placement.pose] = self._adopt_pose(placement)
            self.posed[placement.entity] = placement
            for light, node in placement.lights.items():
                if self._world.alive(light):
                    self._world.add(light, Parent(self.node(placement, node)), Transform())
        return placement.pose

    def node(self, placement: Placement, number: int) -> Entity:
        """A node's entity. Its ancestors become entities too, since a Transform is relative to its parent."""
        nodes = placement.asset.prepared.model.nodes
        self.own_pose(placement)
        missing = []
        while number >= 0 and not (number in placement.nodes and self._world.alive(placement.nodes[number])):
            missing.append(number)
            number = nodes[number].parent
        entity = placement.nodes.get(number, placement.entity)
        for number in reversed(missing):
            parts = Name(nodes[number].name), _posed_transform(placement, number), Parent(entity)
            entity = placement.nodes[number] = self._world.spawn(*parts)
        return entity

    def _path_of(self, model: str | os.PathLike[str] | Mesh) -> Path:
        return offer_mesh(self._models, model) if isinstance(model, Mesh) else self._models.resolve(model)

    def _build(self, placement: Placement) -> None:
        world, entity, prepared = self._world, placement.entity, placement.asset.prepared
        placement.built = True
        del self.waiting[placement.asset][entity]
        if entity not in self._transforms.row_of:
            world.add(entity, Transform())
        self._fit(placement)
        model = prepared.model
        for number in range(len(prepared.parts)):
            child = world.spawn(Parent(entity))
            placement.primitives[child], self._row_of[child] = number, self._tables.claim()
            self.at_row[self._row_of[child]] = placement, child
        self._adopt_pose(placement)
        self.anchor(entity)
        self.reshaped[entity] = None
        for number, node in enumerate(model.nodes):
            if node.light is not None and model.lights[node.light].kind != "directional":
                light = styles.light_from(model.lights[node.light])
                placement.lights[world.spawn(light, _transform_at(model.rest[number]), Parent(entity))] = number
        self._take_back_nodes(placement)
        # Last, so that a plugin's hook finds the prop whole.
        for child, number in list(placement.primitives.items()):
            part = prepared.parts[number]
            geometry = prepared.geometries[part.geometry]
            triangles = len(geometry.indices) // 3 * (geometry.mode == "triangles")
            if world.alive(child):
                names = model.nodes[part.node].name, model.materials[geometry.material].name
                world.add(child, Primitive(entity, *names, triangles))
        if self.of.get(entity) is not placement:
            return
        self._restyle(placement)
        if placement.asset.error is not None:
            world.emit(PropFailed(entity, "model", str(placement.asset.error)))
        world.emit(PropBuilt(entity))

    def _take_back_nodes(self, placement: Placement) -> None:
        world, nodes = self._world, placement.asset.prepared.model.nodes
        kept = list(filter(world.alive, self._kept_nodes.pop(placement.entity, ())))
        if not kept:
            return
        by_name = {name.value: entity for entity in kept if (name := world.try_get(entity, Name)) and name.value}
        matches = {number: by_name.pop(node.name) for number, node in enumerate(nodes) if node.name in by_name}
        for entity in kept:
            world.add(entity, Parent(placement.entity))
        placement.nodes.update(matches)
        self.own_pose(placement)
        for number, entity in matches.items():
            world.add(entity, Parent(self.node(placement, nodes[number].parent)), _posed_transform(placement, number))
        for entity in set(kept) - set(matches.values()):
            world.despawn(entity)

    def _add_box(self, placement: Placement) -> None:
        tables, row = self._tables, self._tables.claim()
        placement.box_row, self.at_row[row] = row, (placement, None)
        spans = [placement.asset.prepared.span(axis) for axis in np.identity(3)]
        tables.offsets[row], tables.own_boxes[row] = np.identity(4), np.transpose(spans).ravel()
        anchor = self._transforms.row_of.get(placement.entity, -1)
        tables.anchors[row], tables.dirty[row] = anchor, True
        if anchor >= 0 and not self._transforms.dirty[anchor]:
            tables.follow(self._transforms, row)

    def _drop_box(self, placement: Placement) -> None:
        if placement.box_row is not None:
            del self.at_row[placement.box_row]
            self._tables.release(placement.box_row)
            placement.box_row = None

    def _fit(self, placement: Placement) -> None:
        fitting = self._world.try_get(placement.entity, Fitting)
        if fitting is placement.fitting:
            return
        placement.fitting = fitting
        entity = placement.entity
        if fitting is None or entity not in self._transforms.row_of:
            return
        parent = self._world.try_get(entity, Parent)
        if parent is not None and parent.entity in self.of:
            self.built(parent.entity)
        try:
            fit_prop(self._world, entity, placement.asset.prepared, fitting)
        except BadValueError as error:
            self._world.emit(PropFailed(entity, "height", str(error)))

    def _adopt_pose(self, placement: Placement) -> Array:
        """Points a prop's rows at its pose. Returns them, by part."""
        poses, rig = placement.asset.poses, placement.asset.prepared.rig
        rows = np.full(len(rig.parts), -1)
        rows[list(placement.primitives.values())] = [self._row_of[child] for child in placement.primitives]
        self._tables.take_poses(poses.arrays, [placement.pose], rows[None])
        starts = np.column_stack([3 * rig.parts[:, FIRST_JOINT], 3 * len(rig.joints) + rig.parts[:, FIRST_WEIGHT]])
        used = np.column_stack([rig.parts[:, FIRST_JOINT] >= 0, rig.parts[:, WEIGHTS] > 0])
        self._tables.pose_texels[rows[rows >= 0]] = np.where(used, starts + placement.pose * poses.texels, -1)[
            rows >= 0
        ]
        return rows

    def _restyle(self, placement: Placement) -> None:
        if not placement.built:
            return
        world, asset, prepared = self._world, placement.asset, placement.asset.prepared
        prop, shared = world.try_get(placement.entity, Prop), world.try_get(placement.entity, Material)
        if prop is None:
            return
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
            batch = self._models.batch(asset, geometry, material)
            visible = (primitive := world.try_get(child, Primitive)) is not None and primitive.visible
            self._tables.restyle(self._row_of[child], batch, passes * visible, overrides)
            self.changed.pop(child, None)


def _posed_transform(placement: Placement, node: int) -> Transform:
    local = placement.asset.poses.local[placement.pose, node * FIELDS : (node + 1) * FIELDS].tolist()
    return Transform(local[:ROTATION], Quat(*local[ROTATION:SCALE]), local[SCALE:])


def _transform_at(matrix: Array) -> Transform:
    """Placed and aimed as the matrix is."""
    return Transform(matrix[:3, 3].tolist(), aimed(Vec3(*-matrix[:3, 2])))
