"""Builds each Prop's primitives and lights once its model is ready, and again when its components change."""

import math
import os
from pathlib import Path

from ecsworld.components import Collider, Light, Parent, Primitive, Prop, Transform
from ecsworld.components.mesh import Mesh
from ecsworld.components.props import Fitted, Fitting, Resting
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.gltf import model as gltf
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.maths import WORLD_LIMIT, Array, Vec3, rotation_towards
from ecsworld.physics.shapes import CollisionShape
from ecsworld.props.assets import ModelAsset, Models
from ecsworld.props.events import PropBuilt, PropFailed
from ecsworld.props.fitting import fit_prop
from ecsworld.props.meshes import register_mesh
from ecsworld.props.nodes import PropNodes
from ecsworld.props.placement import Placement
from ecsworld.props.table import PrimitiveTable


class PropBuilder:
    """Gives each prop its Placement, and holds the queues of props that are still to be built or updated."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._models = world.resource(Models)
        self._transforms = world.resource(Transforms)
        self.table = world.resource(PrimitiveTable)
        self.nodes = PropNodes(world, self.table)
        self.waiting: dict[ModelAsset, dict[Entity, None]] = {}
        """Props that are not built yet, oldest first."""
        self.changed: dict[Entity, None] = {}
        """Props and primitives whose components have been assigned to."""
        self.changed_colliders: dict[Entity, None] = {}
        """Props whose Collider has changed."""
        self.shape_cache: dict[Entity, CollisionShape | None] = {}
        """Each primitive's collision shape, kept until props next move. A crowd of bodies asks for it many times."""

    def refresh(self, entity: Entity) -> None:
        """Applies a change to the components of a prop or a primitive."""
        self.changed.pop(entity, None)
        world = self._world
        if (primitive := world.try_get(entity, Primitive)) and (owner := world.try_get(primitive.prop, Placement)):
            self._restyle(owner)
            self.table.mark_reshaped(owner)
        prop, placement = world.try_get(entity, Prop), world.try_get(entity, Placement)
        path = None if prop is None else self._path_of(prop.model)
        if placement is not None and placement.asset.path == path:
            if placement.built:
                self._fit(placement)
            self._restyle(placement)
        else:
            self.replace(entity, path)
        if prop is None:
            self.nodes.despawn_detached(entity)

    def replace(self, entity: Entity, path: Path | None) -> None:
        """Despawns a prop's primitives and lights, and queues it for the model at path, if any."""
        if (old := self._world.try_get(entity, Placement)) is not None:
            for child in (*old.primitives, *old.lights):
                self._world.despawn(child)
                self.table.remove_primitive(child)
            self.nodes.detach(old)
            self.table.remove_box(old)
            self._world.remove(entity, Placement)
            self.waiting.get(old.asset, {}).pop(entity, None)
            self._models.release(old.asset)
        if path is not None:
            asset = self._models.acquire(path)
            self._world.add(entity, Placement(entity, asset))
            self.waiting.setdefault(asset, {})[entity] = None

    def ensure_built(self, entity: Entity) -> Placement:
        """A prop's placement, built now if need be. That blocks until its model has loaded."""
        self._world.get(entity, Prop)
        if entity in self.changed:
            self.refresh(entity)
        placement = self._world.get(entity, Placement)
        if not placement.built:
            self._models.is_ready(placement.asset, wait=True)
            self._build(placement)
        return placement

    def update_boxes(self) -> None:
        """Adds and removes the box rows of props whose Collider has changed."""
        while self.changed_colliders:
            entity, _ = self.changed_colliders.popitem()
            placement, collider = self._world.try_get(entity, Placement), self._world.try_get(entity, Collider)
            if placement is None or not placement.built:
                continue
            self.table.mark_reshaped(placement)
            if collider is None or collider.shape != "box":
                self.table.remove_box(placement)
            elif placement.box_row is None and placement.asset.prepared.parts:
                self.table.add_box(placement)

    def close(self) -> None:
        """The props part may be removed while its entities stay, and their Placements point into its tables."""
        for entity, _ in self._world.query(Placement):
            self._world.remove(entity, Placement)

    def _path_of(self, model: str | os.PathLike[str] | Mesh) -> Path:
        return register_mesh(self._models, model) if isinstance(model, Mesh) else self._models.resolve(model)

    def _build(self, placement: Placement) -> None:
        world, entity, prepared = self._world, placement.entity, placement.asset.prepared
        placement.built = True
        del self.waiting[placement.asset][entity]
        if entity not in self._transforms.row_of:
            world.add(entity, Transform())
        self._fit(placement)
        model = prepared.model
        for number in range(len(prepared.parts)):
            self.table.add_primitive(placement, world.spawn(Parent(entity)), number)
        self.table.link_pose(placement)
        self.table.link_transform(placement)
        if world.try_get(entity, Collider) is not None:
            self.changed_colliders[entity] = None
        for number, node in enumerate(model.nodes):
            if node.light is not None and model.lights[node.light].kind != "directional":
                light = light_from(model.lights[node.light])
                placement.lights[world.spawn(light, _transform_at(model.rest[number]), Parent(entity))] = number
        self.nodes.reattach(placement)
        # Last, so that a plugin's hook finds the prop complete.
        for child, number in list(placement.primitives.items()):
            part = prepared.parts[number]
            geometry = prepared.geometries[part.geometry]
            triangles = len(geometry.indices) // 3 * (geometry.mode == "triangles")
            if world.alive(child):
                names = model.nodes[part.node].name, model.materials[geometry.material].name
                world.add(child, Primitive(entity, *names, triangles))
        if world.try_get(entity, Placement) is not placement:
            return
        self._restyle(placement)
        if placement.asset.error is not None:
            world.emit(PropFailed(entity, "model", str(placement.asset.error)))
        internals = world.resource(PluginRegistry).internals
        outer, internals.deriving = internals.deriving, entity
        try:
            world.emit(PropBuilt(entity))
        finally:
            internals.deriving = outer

    def _fit(self, placement: Placement) -> None:
        fitting = self._world.try_get(placement.entity, Fitting)
        if fitting is placement.fitting:
            return
        placement.fitting = fitting
        entity = placement.entity
        if fitting is None or entity not in self._transforms.row_of:
            return
        parent = self._world.try_get(entity, Parent)
        if parent is not None and self._world.try_get(parent.entity, Placement) is not None:
            self.ensure_built(parent.entity)
        try:
            fit_prop(self._world, entity, placement.asset.prepared, fitting)
        except BadValueError as error:
            self._world.emit(PropFailed(entity, "height", str(error)))
        if (transform := self._world.try_get(entity, Transform)) is not None:
            resting = self._world.try_get(entity, Resting)
            self._world.add(
                entity, Fitted(transform.position.y - (resting.ground if resting else 0), transform.scale.x)
            )

    def _restyle(self, placement: Placement) -> None:
        if placement.built and (prop := self._world.try_get(placement.entity, Prop)) is not None:
            try:
                placement.variant = None if placement.asset.error else placement.asset.prepared.variant(prop.variant)
            except BadValueError as error:
                placement.variant = None
                self._world.emit(PropFailed(placement.entity, "variant", str(error)))
            self.table.mark_restyled(placement)
            for child in placement.primitives:
                self.changed.pop(child, None)


def _transform_at(matrix: Array) -> Transform:
    """A Transform with the matrix's position and -z direction."""
    return Transform(matrix[:3, 3].tolist(), rotation_towards(Vec3(*-matrix[:3, 2])))


def light_from(light: gltf.GltfLight) -> Light:
    """The Light for a glTF light. Exporters disagree about candelas by a factor of thousands, so brightness is
    compressed.
    """
    intensity = min(light.intensity**0.25 / 3, 3.0)
    color = [min(part, 1.0) ** (1 / 2.2) for part in light.color]
    cone = light.inner_cone_angle, light.outer_cone_angle
    inner, outer = map(math.degrees, cone) if light.kind == "spot" else (None, None)
    reach = min(light.range or 12 * math.sqrt(intensity), WORLD_LIMIT)
    return Light(color, range=reach, intensity=intensity, angle=outer, inner_angle=inner)
