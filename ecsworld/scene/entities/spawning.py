"""Spawns the entities that a scene describes. built_in_components turns a prop's keys into components."""

import copy
from collections.abc import Collection
from dataclasses import asdict

from ecsworld.components import Animation, Collider, Light, Material, Name, Parent, Prop, Transform
from ecsworld.components.carving import Carves
from ecsworld.components.props import Fitting, Hidden
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3, from_degrees, rotation_towards
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.entities.start_view import start_target
from ecsworld.scene.spec import EntitySpec, LightSpec, ObjectSpec


def spawn_scene(world: World, opened: OpenScene) -> None:
    named: dict[str | None, Entity] = {}
    for spec in opened.scene.objects if opened.scene else ():
        entity = named[spec.name] = world.spawn()
        opened.specs[entity] = spec
        parent = None if spec.parent is None else named[spec.parent]
        orphan = parent is not None and not world.alive(parent)
        if spec.key in opened.despawned or (orphan and spec.key not in opened.detached):
            world.despawn(entity)
        else:
            add_spec_components(world, entity, spec, None if orphan else parent, opened.stripped.get(spec.key, ()))
    entities = {spec.key: entity for entity, spec in opened.specs.items()}
    opened.start_target = [entities[spec.key] for spec in start_target(opened.scene)] if opened.scene else []


def add_spec_components(
    world: World, entity: Entity, spec: ObjectSpec, parent: Entity | None, without: Collection[type] = ()
) -> None:
    world.add(entity, transform_of(spec))
    if spec.name is not None and not spec.copied:
        world.add(entity, Name(spec.name))
    if parent is not None:
        world.add(entity, Parent(parent))
    world.add(entity, *(each for each in components_of(spec) if type(each) not in without))


def has_no_model(spec: ObjectSpec) -> bool:
    """Whether its entity is only a place: one of [[entities]], or the anchor of a table that is copied."""
    return isinstance(spec, EntitySpec) or spec.copied


def transform_of(spec: ObjectSpec) -> Transform:
    if isinstance(spec, LightSpec):
        return Transform(spec.position, rotation_towards(Vec3(*spec.direction or (0, 0, 0))))
    position = spec.position if len(spec.position) == 3 else (spec.position[0], 0, spec.position[1])
    return Transform(position, from_degrees(*spec.rotation), spec.scale)


def components_of(spec: ObjectSpec) -> list[object]:
    registered = () if spec.copied else getattr(spec, "components", ())
    return [*built_in_components(spec), *copy.deepcopy(registered)] if registered else built_in_components(spec)


def built_in_components(spec: ObjectSpec) -> list[object]:
    if isinstance(spec, EntitySpec) or spec.copied:
        return [Fitting(grounded=True)] if len(spec.position) == 2 else []
    if isinstance(spec, LightSpec):
        return [
            Light(spec.color, range=spec.range, intensity=spec.intensity, angle=spec.angle if spec.direction else None)
        ]
    components: list[object] = [Prop(spec.model, variant=spec.variant, cast_shadows=spec.cast_shadows)]
    if spec.height is not None or len(spec.position) == 2 or spec.level_ground:
        components.append(Fitting(spec.height, len(spec.position) == 2, spec.level_ground, spec.sink))
    if spec.carve:
        components.append(Carves(spec.later_tables))
    if spec.hide:
        components.append(Hidden(spec.hide))
    if spec.collider != "mesh":
        components.append(Collider(spec.collider))
    if spec.material is not None:
        components.append(Material(**asdict(spec.material)))
    if spec.animation is not None:
        components.append(Animation(**asdict(spec.animation)))
    return components
