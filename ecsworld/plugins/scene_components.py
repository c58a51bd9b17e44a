"""After a plugin is reloaded, rebuilds the open scene's components in their new classes."""

import copy
from collections.abc import Iterator

from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.faults import Faults
from ecsworld.core.file_watcher import FileWatcher
from ecsworld.ecs.world import World
from ecsworld.plugins.migration import InstanceMigrator
from ecsworld.scene.entities.changes import add_component, fields_in_table, update_component
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.events import SceneUpdated
from ecsworld.scene.problems import ProblemReport
from ecsworld.scene.reading.components import ComponentBuilder
from ecsworld.scene.spec import EntitySpec, LightSpec, PropSpec, Scene
from ecsworld.scene_copies.copies import SceneCopies
from ecsworld.scene_copies.events import CopiesChanged


def rebuild_components(world: World, migrator: InstanceMigrator) -> None:
    """Reads each prop's components again, as the classes now are."""
    opened = world.try_resource(OpenScene)
    if opened is None or opened.scene is None:
        return
    scene, entities = opened.scene, {id(spec): entity for entity, spec in opened.specs.items()}
    report, copies = ProblemReport(scene.source), world.try_resource(SceneCopies)
    for detached in opened.removed.components.values():
        for versions in detached.values():
            versions[:] = map(migrator.migrate, versions)
    for spec in {id(spec): spec for spec in _specs(opened, scene, copies) if spec.raw_table.get("components")}.values():
        entity = entities.get(id(spec))
        builder = ComponentBuilder(
            world.resource(ComponentTypes), ProblemReport(scene.source) if entity is None else report
        )
        built = {type(each): each for each in builder.build(spec.raw_table["components"], (*spec.key, "components"))}
        built.pop(type(None), None)
        before = {type(new): new for new in map(migrator.migrate, spec.components)}
        targets = [] if entity is None else copies.living(entity) if copies and spec.copied else [entity]
        for target in filter(world.alive, targets):
            for kind, component in copy.deepcopy(built).items():
                if kind in before:
                    update_component(world, target, before[kind], component, fields_in_table(spec, kind))
                elif world.try_get(target, kind) is None:
                    detached = opened.removed.components.get(target, {})
                    add_component(world, target, component, fields_in_table(spec, kind), detached)
        # In place, because the readings of a scene share their specs and are compared by identity.
        object.__setattr__(spec, "components", tuple((before | built).values()))
        if entity is not None and built.keys() - before.keys():
            world.emit(CopiesChanged() if spec.copied else SceneUpdated(entity))
    for problem in [problem for problem in report.in_file_order() if problem.kind == "error"][:1]:
        world.resource(Faults).show_warning(str(problem))
    # The file may have been saved first, and refused for naming what the plugin has only now gained.
    world.resource(FileWatcher).invalidate(OpenScene)


def _specs(opened: OpenScene, scene: Scene, copies: SceneCopies | None) -> Iterator[PropSpec | EntitySpec]:
    others = [each.spec for each in opened.removed.objects.values()]
    for group in copies.groups.values() if copies else ():
        others += [group.spec, *(each.spec for each in group.absent.values())]
    yield from (spec for spec in (*opened.specs.values(), *others) if not isinstance(spec, LightSpec | None))
    document = opened.document
    for reading in (scene, document.scene, document.saved) if document else (scene,):
        yield from reading.props
        yield from reading.entities
