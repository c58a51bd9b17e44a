"""Reads a scene file into a Scene: everything in it that can be used, and every problem with the rest."""

import os
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ecsworld.blocks.ids import BlockIds
from ecsworld.blocks.terrains import Terrains
from ecsworld.core.component_types import ComponentTypes
from ecsworld.core.plugin_entry import how_to_supply
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.registry import Registry
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.files.toml.limits import SCENE, check_toml_size
from ecsworld.files.toml.scanner import KeyPath, format_key
from ecsworld.scene.problems import ProblemReport, SceneSource
from ecsworld.scene.reading.block_tables import BlockNames, read_blocks, with_later_tables
from ecsworld.scene.reading.components import ComponentBuilder
from ecsworld.scene.reading.file_lookup import FileLookup
from ecsworld.scene.reading.object_tables import ObjectReader, with_copies_marked
from ecsworld.scene.reading.parents import parents_first
from ecsworld.scene.reading.sections import parse_sections, to_valid_toml
from ecsworld.scene.reading.tables import PlayerTable, SceneTable, WorldTable
from ecsworld.scene.reading.validation import unknown_key_message, validate_table
from ecsworld.scene.spec import (
    EntitySpec,
    LightSpec,
    ObjectSpec,
    PlayerSpec,
    PropSpec,
    Scene,
    WorldSpec,
)
from ecsworld.serialization.messages import expected


def reader_for(world: World) -> partial[Scene]:
    """scene_from, with the components, terrains, blocks and plugins of this world."""
    components, terrains = world.resource(ComponentTypes), world.resource(Terrains)
    blocks, plugins = world.resource(BlockIds), world.resource(PluginRegistry)
    return partial(scene_from, components=components, terrains=terrains, blocks=blocks, plugins=plugins)


def scene_from(
    text: str,
    file: Path,
    previous: Scene | None = None,
    *,
    components: Registry[type],
    terrains: Registry[Any],
    blocks: BlockIds,
    plugins: Collection[str],
) -> Scene:
    """Raises only if the text is too large or is not TOML. All other errors are in `problems`.

    Props and lights that are unchanged since the previous version are reused.
    """
    check_toml_size(text, file, SCENE)
    source = SceneSource(file, to_valid_toml(text))
    document, sections = parse_sections(source.text, file, previous.sections if previous else {})
    reusable = _reusable_objects(previous) if previous else {}
    report = ProblemReport(source)
    folder = file.parent.resolve()
    files = FileLookup(folder, report)
    builder = ComponentBuilder(components, report)

    for name in document:
        if f"{name}s" in SceneTable.model_fields and isinstance(document[name], list | dict):
            report.add((name,), f"There is no such key. Did you mean '{name}s'?")
        elif name not in SceneTable.model_fields:
            report.add((name,), unknown_key_message(name, SceneTable))
    _check_requires(document.get("requires", []), plugins, components.disabled, file.parent, report)
    world = _world(_one_table(document, "world", report), terrains, files, report)
    player = validate_table(PlayerTable, _one_table(document, "player", report), ("player",), report)
    model = files.model(player.model, ("player", "model")) if player.model else None

    names = BlockNames(blocks, report, may_be_missing=bool(components.disabled))
    reader = ObjectReader(files, builder, names, report)
    objects: list[ObjectSpec] = []
    invalid: set[KeyPath] = set()
    for key, given in _table_arrays(document, ("props", "entities", "lights"), report):
        if (same := reusable.get(id(given))) is not None:
            objects.append(same if same.key == key else replace(same, key=key))
            continue
        errors = report.errors
        objects.append(reader.read(given, key))
        if report.errors > errors:
            invalid.add(key)
    usable = with_copies_marked(parents_first(objects, invalid, report), report)
    _check_target(player.look_at, objects, report)
    boxes = read_blocks(_table_arrays(document, ("blocks", "structures"), report), files, names, report)
    usable = with_later_tables(usable, boxes, report)

    return Scene(
        path=folder / file.name,
        source=source,
        world=world,
        player=PlayerSpec(player.position, player.look_at, player.flying, model, player.height),
        props=tuple(spec for spec in usable if isinstance(spec, PropSpec)),
        lights=tuple(spec for spec in usable if isinstance(spec, LightSpec)),
        entities=tuple(spec for spec in usable if isinstance(spec, EntitySpec)),
        objects=tuple(usable),
        blocks=boxes,
        problems=report.in_file_order(),
        text=text,
        sections=sections,
    )


def _check_target(look_at: object, objects: list[ObjectSpec], report: ProblemReport) -> None:
    """Only a warning, since the prop may have been deleted in the game."""
    if isinstance(look_at, str):
        names = [spec.name for spec in objects if not isinstance(spec, LightSpec) and spec.name]
        if look_at not in names:
            message = f"There is no prop called {look_at!r}.{did_you_mean(look_at, names)}"
            report.add(("player", "look_at"), message, "warning")


def _reusable_objects(scene: Scene) -> dict[int, ObjectSpec]:
    """Keyed by the id of their tables. One with a problem is left out, so that the problem is reported again."""
    faulty = {problem.key.partition(".")[0] for problem in scene.problems}
    return {id(spec.raw_table): spec for spec in scene.objects if not faulty or format_key(spec.key) not in faulty}


def _one_table(document: dict[str, Any], name: str, report: ProblemReport) -> dict[str, Any]:
    given = document.get(name, {})
    if isinstance(given, dict):
        return given
    report.add((name,), f"Write [{name}], in single brackets, with its keys on the lines below.")
    return {}


def _table_arrays(
    document: dict[str, Any], names: Iterable[str], report: ProblemReport
) -> list[tuple[KeyPath, dict[str, Any]]]:
    return [item for name in names for item in _table_array(document, name, report).items()]


def _table_array(document: dict[str, Any], name: str, report: ProblemReport) -> dict[KeyPath, dict[str, Any]]:
    given = document.get(name, [])
    advice = f"Start each one with [[{name}]], in double brackets, with its keys on the lines below."
    if not isinstance(given, list):
        report.add((name,), advice)
        return {}
    for index, item in enumerate(given):
        if not isinstance(item, dict):
            report.add((name, index), str(expected("a table", item, f" {advice}")))
    return {(name, index): item for index, item in enumerate(given) if isinstance(item, dict)}


def _check_requires(
    names: object, plugins: Collection[str], disabled: list[str], folder: Path, report: ProblemReport
) -> None:
    if not isinstance(names, list):
        report.add(("requires",), str(expected('a list of plugin names, such as ["spin"]', names)))
        return
    # A disabled plugin has already been reported, and the game runs without it.
    loaded = {plugin.casefold() for plugin in (*plugins, *disabled)}
    for index, name in enumerate(names):
        if not isinstance(name, str):
            report.add(("requires", index), str(expected("a plugin's name in quotes", name)))
        elif name.strip().casefold() not in loaded:
            report.add(
                ("requires", index),
                f"The plugin {name!r} is not loaded.{did_you_mean(name, plugins)} A scene never loads code itself:"
                f" {_plugin_advice(name.strip(), folder)}",
            )


def _plugin_advice(name: str, folder: Path) -> str:
    for path in (folder / f"{name}.py", folder / name / "__init__.py"):
        if os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
            return f"if you trust the one beside it, add --plugin {path.parent if path.stem == '__init__' else path}"
    return how_to_supply()


def _world(given: dict[str, Any], terrains: Registry[Any], files: FileLookup, report: ProblemReport) -> WorldSpec:
    table = validate_table(WorldTable, given, ("world",), report)
    return WorldSpec(
        seed=table.seed,
        terrain=_terrain(table.terrain.strip(), terrains, report) if table.terrain else None,
        mode=table.mode,
        hours=table.time,
        day_length=table.day_length,
        sun_tilt=table.sun_tilt,
        weather=table.weather,
        animals=table.animals is not False,
        skybox=files.skybox(table.skybox, ("world", "skybox")) if table.skybox else None,
    )


def _terrain(written: str, terrains: Registry[Any], report: ProblemReport) -> str | None:
    try:
        found = terrains[written]
    except BadValueError as error:
        advice = "" if "could mean" in str(error) else " If a plugin adds it, pass that with --plugin PATH."
        report.add(("world", "terrain"), f"{error}{advice}")
        return None
    folded = written.casefold()
    return next(
        n for n in terrains if terrains[n] is found and folded in (n.casefold(), n.casefold().partition(":")[2])
    )
