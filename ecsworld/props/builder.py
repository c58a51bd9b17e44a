"""Builds each Prop's primitives and lights once its model is ready, and again when its components change."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ecsworld.components import Collider, Parent, Primitive, Prop, Transform
from ecsworld.components.mesh import Mesh
from ecsworld.components.props import Fitted, Fitting, Resting
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.ecs.bulk import Bulk
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.store import Store
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.hierarchy.transforms import Transforms
from ecsworld.physics.shapes import CollisionShape
from ecsworld.props.assets import ModelAsset, Models
from ecsworld.props.child_components import describe_parts, light_from, transform_at
from ecsworld.props.events import PropBuilt, PropFailed, PropsBuilt
from ecsworld.props.fitting import fit_prop
from ecsworld.props.meshes import register_mesh
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.props.nodes import PropNodes
from ecsworld.props.placement import Placement
from ecsworld.props.table import PrimitiveTable

_NOTHING: dict[type, Any] = {}


class PropBuilder:
    """Gives each prop its Placement, and holds the queues of props that are still to be built or updated.

    It works on lists of props, since a scene may have 100,000 of one model.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._bulk, self._store = world.resource(Bulk), world.resource(Store)
        self._internals = world.resource(PluginRegistry).internals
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
        self._unannounced: dict[Entity, None] = {}
        """Props that are built, and whose PropBuilt is still to come."""

    def refresh(self, entities: Iterable[Entity]) -> None:
        """Applies the changes to the components of props and primitives."""
        components, replaced, kept = self._store.components, defaultdict[Path | None, list[Entity]](list), []
        model, asset, path, group = None, None, None, replaced[None]
        for entity in entities:
            held = components.get(entity, _NOTHING)
            prop, placement = held.get(Prop), held.get(Placement)
            # Paths are slow to find and to compare, and neighbours mostly have the same.
            if (named := prop and prop.model) is not model:
                model, path = named, None if named is None else self._path_of(named)
                asset, group = path and self._models.assets.get(path), replaced[path]
            is_current = prop is None if placement is None else placement.asset is asset
            if not is_current:
                group.append(entity)
            elif held or entity in self.nodes.detached:
                kept.append(entity)
            else:
                self.changed.pop(entity, None)
        for path, group in replaced.items():
            for entity in group:
                self.changed.pop(entity, None)
            self.replace(group, path)
        for entity in filter(self.changed.__contains__, kept):
            self._update(entity)
        for entity in replaced[None]:
            self.nodes.despawn_detached(entity)
        if not self.changed:
            self.changed.clear()  # A dict keeps its size, and walking it takes that long.

    def replace(self, entities: Sequence[Entity], path: Path | None) -> None:
        """Despawns props' primitives and lights, and queues them for the model at path, if any."""
        with self._internals.holding_errors():
            if old := self._placements(entities):
                if children := [child for placement in old for child in (*placement.primitives, *placement.lights)]:
                    self._bulk.despawn(children)
                    self.table.remove_primitives(children)
                    old = self._placements(entities)  # A child's hook may have despawned a prop.
                self._unplace(old)
            if path is None:
                return
            if new := [it for it in self._store.having(Prop, entities) if Placement not in self._store.components[it]]:
                asset = self._models.acquire(path)
                asset.users += len(new) - 1
                self._bulk.add(new, [Placement(entity, asset) for entity in new])
                self.waiting.setdefault(asset, {}).update(dict.fromkeys(new))

    def ensure_built(self, entity: Entity) -> Placement:
        """A prop's placement, built now if need be. That blocks until its model has loaded."""
        self._world.get(entity, Prop)
        if entity in self.changed or self._world.try_get(entity, Placement) is None:
            self.refresh([entity])
        placement = self._world.get(entity, Placement)
        if not placement.built:
            self._models.is_ready(placement.asset, wait=True)
            self.build(placement.asset, [placement.entity])
        self._announce([entity])
        return placement

    def build(self, asset: ModelAsset, entities: Sequence[Entity]) -> None:
        """Builds those of the props that wait for this model, which has loaded."""
        world, components, waiting = self._world, self._store.components, self.waiting.get(asset, {})
        if changed := list(filter(self.changed.__contains__, entities)):
            self.refresh(changed)
        for entity in filter(waiting.__contains__, entities):
            if Transform not in components[entity]:
                world.add(entity, Transform())
            if entity in waiting and Fitting in components[entity]:
                self._fit(components[entity][Placement])
        # Fitting a child builds its parent, and hooks may have done anything.
        if not (placements := self._placements(filter(waiting.__contains__, entities))):
            return
        for placement in placements:
            placement.built = True
            del waiting[placement.entity]
        # Room for all at once, since each doubling copies the table.
        self.table.reserve(len(self.table) + (len(placements) + len(waiting)) * len(asset.prepared.parts))
        with self._internals.holding_errors():
            self._spawn_children(asset.prepared, placements)
            for placement in placements:
                self._choose_variant(placement)
                if asset.error is not None:
                    world.emit(PropFailed(placement.entity, "model", str(asset.error)))
            props = [it.entity for it in placements if components.get(it.entity, _NOTHING).get(Placement) is it]
            self.changed_colliders.update((prop, None) for prop in props if Collider in components[prop])
            self._unannounced.update(dict.fromkeys(props))
            if props:
                world.emit(PropsBuilt(props))
        self._announce(props)

    def announce_rest(self) -> None:
        """Emits the events that were left when a hook or a handler raised an exception."""
        self._announce(list(self._unannounced))

    def update_boxes(self) -> None:
        """Adds and removes the box rows of props whose Collider has changed."""
        if not self.changed_colliders:
            return
        placements = [placement for placement in self._placements(self.changed_colliders) if placement.built]
        self.changed_colliders.clear()
        self.table.mark_reshaped(placements)
        boxed, others = defaultdict(list), []
        for placement in placements:
            collider = self._store.components[placement.entity].get(Collider)
            if collider is None or collider.shape != "box":
                others.append(placement)
            elif placement.box_row is None and placement.asset.prepared.parts:
                boxed[placement.asset].append(placement)
        self.table.remove_boxes(others)
        for group in boxed.values():
            self.table.add_boxes(group)

    def close(self) -> None:
        """The props part may be removed while its entities stay, and their Placements point into its tables."""
        self._bulk.remove(self._store.holders.get(Placement, ()), Placement)

    def _path_of(self, model: str | os.PathLike[str] | Mesh) -> Path:
        return register_mesh(self._models, model) if isinstance(model, Mesh) else self._models.resolve(model)

    def _placements(self, entities: Iterable[Entity]) -> list[Placement]:
        components = self._store.components
        return [found for entity in entities if (found := components.get(entity, _NOTHING).get(Placement))]

    def _update(self, entity: Entity) -> None:
        """Applies a change that needs no other model."""
        world = self._world
        prop, placement = world.try_get(entity, Prop), world.try_get(entity, Placement)
        if (prop and self._path_of(prop.model)) != (placement and placement.asset.path):
            return  # A hook has changed its model just now.
        del self.changed[entity]
        if (primitive := world.try_get(entity, Primitive)) and (owner := world.try_get(primitive.prop, Placement)):
            self._restyle(owner)
            self.table.mark_reshaped([owner])
        if placement is not None and placement.built:
            self._fit(placement)
            self._restyle(placement)
        if prop is None:
            self.nodes.despawn_detached(entity)

    def _unplace(self, placements: list[Placement]) -> None:
        self.table.remove_boxes(placements)
        self._bulk.remove([placement.entity for placement in placements], Placement)
        for placement in placements:
            self.nodes.detach(placement)
            self.waiting.get(placement.asset, {}).pop(placement.entity, None)
            self._unannounced.pop(placement.entity, None)
            self._models.release(placement.asset)

    def _spawn_children(self, prepared: PreparedModel, placements: list[Placement]) -> None:
        bulk, components, parts = self._bulk, self._store.components, describe_parts(prepared)
        children = bulk.spawn(len(placements) * len(parts))
        parents = [parent for placement in placements for parent in [Parent(placement.entity)] * len(parts)]
        bulk.add(children, parents)
        self.table.add_primitives(placements, children)
        bulk.run_add_hooks(children, {Parent: parents})
        model = prepared.model
        for number, node in enumerate(model.nodes):
            if node.light is not None and (light := model.lights[node.light]).kind != "directional":
                for placement in (it for it in placements if it.entity in components):
                    parent, place = Parent(placement.entity), transform_at(model.rest[number])
                    placement.lights[self._world.spawn(light_from(light), place, parent)] = number
        for placement in placements if self.nodes.detached else ():
            self.nodes.reattach(placement)
        # Last, so that a plugin's hook finds the prop complete.
        children, primitives = [], []
        for placement in placements:
            for child, number in placement.primitives.items():
                if child in components:
                    children.append(child)
                    primitives.append(Primitive(placement.entity, *parts[number]))
        bulk.add(children, primitives)
        bulk.run_add_hooks(children, {Primitive: primitives})
        for child in children:
            self.changed.pop(child, None)

    def _announce(self, props: Iterable[Entity]) -> None:
        world, internals = self._world, self._internals
        outer = internals.deriving
        for prop in props:
            if prop not in self._unannounced:
                continue
            del self._unannounced[prop]
            internals.deriving = prop
            try:
                world.emit(PropBuilt(prop))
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
        if placement.built:
            self._choose_variant(placement)
            self.table.mark_restyled(placement)
            for child in placement.primitives:
                self.changed.pop(child, None)

    def _choose_variant(self, placement: Placement) -> None:
        prop, placement.variant = self._store.components.get(placement.entity, _NOTHING).get(Prop), None
        if prop is not None and prop.variant is not None and placement.asset.error is None:
            try:
                placement.variant = placement.asset.prepared.variant(prop.variant)
            except BadValueError as error:
                self._world.emit(PropFailed(placement.entity, "variant", str(error)))
