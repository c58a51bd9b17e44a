"""`ecsworld check`: lists the problems in a scene."""

import sys
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import closing
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from ecsworld.blocks.terrain_in_use import apply_start_options
from ecsworld.blocks.textures import BlockTextures
from ecsworld.components import Creature
from ecsworld.core.app import App
from ecsworld.core.settings import Settings
from ecsworld.core.start_options import StartOptions
from ecsworld.creatures.api import Creatures
from ecsworld.errors import EcsworldError, did_you_mean, printable
from ecsworld.images import read_rgba
from ecsworld.items.api import Items
from ecsworld.items.spelling import unknown_items_in
from ecsworld.launch import Launch, build_app, read_scene_for
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.render.sky.skybox import FACE_LIMIT
from ecsworld.scene.checks.burial import may_be_buried
from ecsworld.scene.checks.model_checks import check_props
from ecsworld.scene.problems import Problem
from ecsworld.scene.spec import EntitySpec, LightSpec, ObjectSpec, PropSpec, Scene
from ecsworld.scene_blocks.laid_blocks import lay_scene
from ecsworld.scene_copies.checking import buried, shortfalls
from ecsworld.scene_copies.following import finished
from ecsworld.scene_copies.placing.planner import CopyPlan
from ecsworld.scene_copies.scheduling import new_planner, structure_files

_NOUNS = (
    ("props", "prop", "props"),
    ("lights", "light", "lights"),
    ("entities", "entity", "entities"),
    ("blocks", "box of blocks", "boxes of blocks"),
    ("structures", "structure", "structures"),
)


def run_check(launch: Launch, path: Path) -> None:
    with closing(build_app(launch, lockstep=True)) as app:
        scene = read_scene_for(app, path)
        pack_problems = BlockTextures().use_pack(str(app.resource(Settings).texture_pack or ""))
        problems = list(scene.problems)
        problems += _unknown_names(app, scene)
        if scene.blocks:
            _open_terrain(app, scene)
            problems += [problem for problem in lay_scene(app.world, scene) if problem not in scene.problems]
        models: dict[Path, PreparedModel] = {}
        problems += check_props(scene, models)
        plan, usable = CopyPlan(), _with_models(scene, models)
        needs_land = any(spec.copied for spec in usable.objects) or any(map(may_be_buried, usable.props))
        if needs_land and not _has_error(problems, "world.terrain", "world.seed"):
            _open_terrain(app, scene)
            planner = new_planner(app.world)
            plan = finished(planner.plan(usable, models, structure_files(app.world), whole=True))
            problems += shortfalls(scene, plan)
            # A table that is left out may be the one that digs their room.
            if not _has_error(problems, "blocks", "structures"):
                problems += buried(scene, usable.props, plan, models, planner.land)
    for image in dict.fromkeys(scene.world.skybox or ()):
        try:
            read_rgba(image, FACE_LIMIT)
        except EcsworldError as error:
            problems.append(scene.problem(("world", "skybox"), str(error)))
    for problem in sorted(problems, key=attrgetter("line")):
        print(problem, file=sys.stderr)
    for message in pack_problems:
        print(printable(f"warning: {message}"), file=sys.stderr)
    errors = sum(problem.kind != "warning" for problem in problems)
    warnings = len(problems) - errors + len(pack_problems)
    if errors:
        raise EcsworldError(f"{path}: {_count(errors, 'error')} and {_count(warnings, 'warning')}.")
    print(printable(f"{path}: OK, with {_contents(scene, plan)}; {_count(warnings, 'warning')}."))


def _unknown_names(app: App, scene: Scene) -> Iterator[Problem]:
    """Of items and creatures. The game keeps those, as it does a missing plugin's."""
    items, creatures = app.world.try_resource(Items), app.world.try_resource(Creatures)
    for spec in scene.objects:
        for component in getattr(spec, "components", ()):
            messages = [] if items is None else unknown_items_in(items, component)
            if isinstance(component, Creature) and creatures is not None and component.name not in creatures:
                hint = did_you_mean(component.name, creatures)
                messages.append(f"There is no creature called {component.name!r}.{hint}")
            for message in messages:
                yield scene.problem((*spec.key, "components", type(component).__name__), message, "warning")


def _with_models(scene: Scene, models: Container[Path]) -> Scene:
    """Without the props whose models cannot be read, and their descendants."""
    kept, names = list[ObjectSpec](), set[str | None]([None])
    for spec in scene.objects:
        if spec.parent in names and (not isinstance(spec, PropSpec) or spec.model in models):
            kept.append(spec)
            names.add(spec.name)
    return replace(
        scene,
        objects=tuple(kept),
        props=tuple(spec for spec in kept if isinstance(spec, PropSpec)),
        entities=tuple(spec for spec in kept if isinstance(spec, EntitySpec)),
        lights=tuple(spec for spec in kept if isinstance(spec, LightSpec)),
    )


def _has_error(problems: list[Problem], *keys: str) -> bool:
    return any(problem.kind != "warning" and problem.key.startswith(keys) for problem in problems)


def _contents(scene: Scene, plan: CopyPlan) -> str:
    """It counts every copy that fits."""
    counts = Counter[object]()
    for spec in scene.objects:
        counts[spec.key[0]] += len(plan.layouts[spec.key]) if spec.copied else 1
    for box in scene.blocks:
        counts[box.key[0]] += box.repeat.total if box.repeat else 1
    *first, last = (
        _count(counts[kind], noun, plural)
        for kind, noun, plural in _NOUNS
        if counts[kind] or kind in ("props", "lights")
    )
    return f"{', '.join(first)} and {last}"


def _open_terrain(app: App, scene: Scene) -> None:
    options = app.resource(StartOptions)
    if scene.world.seed is not None:
        options.seed = scene.world.seed
    options.terrain = scene.world.terrain or options.terrain
    apply_start_options(app.world)


def _count(number: int, noun: str, plural: str = "") -> str:
    return f"{f'{number:,}' if number else 'no'} {noun if number == 1 else plural or noun + 's'}"
