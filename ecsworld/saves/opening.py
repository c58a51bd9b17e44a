"""Opens a world's file for an app that has been set up and not yet started."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ecsworld.blocks.terrains import Terrains
from ecsworld.core.app import App
from ecsworld.core.faults import Faults
from ecsworld.core.saved_resources import SavedResources
from ecsworld.core.start_options import StartOptions
from ecsworld.ecs.ownership import BUILT_IN, Ownership
from ecsworld.errors import BadValueError, did_you_mean
from ecsworld.saves.catalogue import SUFFIX, scene_text, usable_scene
from ecsworld.saves.saver import PLUGIN, Saver
from ecsworld.saves.storage.array_format import PAGE_KEYS
from ecsworld.saves.storage.errors import SaveError
from ecsworld.saves.storage.relocation import Relocation
from ecsworld.saves.storage.schema import Meta
from ecsworld.saves.storage.world_file import WorldFile
from ecsworld.scene.entities.open_scene import OpenScene


def open_file(app: App, path: Path, read_only: bool = False) -> None:
    """Refuses a world that cannot be played. Otherwise the app holds the file until it closes."""
    with app.resource(Ownership).as_owner(PLUGIN):
        app.add_resource(file := WorldFile(path, read_only))
    if file.meta is not None:
        _require_terrain(app.resource(Terrains), file.meta, file.path)
    elif read_only:
        beside = [other.stem for other in file.path.parent.glob(f"*{SUFFIX}")]
        hint = did_you_mean(file.path.stem, beside) or " `ecsworld worlds` lists them."
        raise SaveError(f"There is no world at {file.path}.{hint}")


def own_scene(app: App) -> Path | None:
    """A scene that the game made for the open world is part of it, and opens with it."""
    file = app.world.try_resource(WorldFile)
    return usable_scene(file.path, file.meta) if file and file.meta and file.meta.own_scene else None


def start_saving(app: App, asked: dict[str, object]) -> None:
    """Call it once StartOptions says how a new world would start. `asked` has the seed and terrain that flags gave."""
    file, options, opened = app.resource(WorldFile), app.resource(StartOptions), app.world.try_resource(OpenScene)
    scene, meta = opened.scene if opened else None, file.meta
    terrain = app.resource(Terrains).find(options.terrain)
    wanted = {"seed": options.seed, "terrain": terrain.name}
    in_scene = {name: value for name in wanted if scene and (value := getattr(scene.world, name)) is not None}
    if meta is None:
        overruled = [f"{name} {value}" for name, value in in_scene.items() if value != wanted[name]]
        meta = Meta(options.seed, terrain.name, terrain.version, terrain.plugin, overruled=overruled)
    for name, value in wanted.items():
        if (name in asked or name in in_scene) and value != getattr(meta, name):
            faults, expected = app.resource(Faults), name not in asked and f"{name} {value}" in meta.overruled
            (faults.warning if expected else faults.show_warning)(
                f"The world {file.path} keeps its {name}, {getattr(meta, name)}: {value}"
                f"{'' if name in asked else ', from the scene,'} is not used."
                " To start afresh, give --world a new name, or delete that file."
            )
    meta = replace(meta, folder=file.path.parent.as_posix())
    if scene is None:
        moved = Relocation(file.path, file.meta or meta).follow(meta.scene)
        meta = meta if moved is None else replace(meta, scene=moved.as_posix())
    elif (text := scene_text(scene.path, file.path)) != meta.scene:
        meta = replace(meta, scene=text, own_scene=False)
    options.seed, options.terrain, options.terrain_version = meta.seed, meta.terrain, meta.terrain_version
    options.world = file.path
    app.resource(SavedResources).known_plugins.update(meta.plugins)
    if count := len(file.unreadable) - len(file.lost_pages):
        app.resource(Faults).show_warning(
            f"In the world {file.path}, {count:,} of the saved components are damaged and left out."
        )
    for name, pages in Counter(page.name for page in file.lost_pages).items():
        app.resource(Faults).show_warning(
            f"In the world {file.path}, up to {pages * PAGE_KEYS:,} of the saved {name!r:.80} are damaged and left out."
        )
    with app.resource(Ownership).as_owner(PLUGIN):
        app.add_resource(Saver(app, file, meta))


def _require_terrain(terrains: Terrains, meta: Meta, path: Path) -> None:
    with suppress(BadValueError):
        if terrains.find(meta.terrain, meta.terrain_version).name == meta.terrain:
            return
    source, remedy = f"the plugin {meta.terrain_plugin!r}", "Install that plugin, or pass it with --plugin PATH."
    if meta.terrain_plugin.startswith(BUILT_IN):
        source, remedy = "a newer ecsworld", "Upgrade ecsworld."
    elif meta.terrain in terrains:
        remedy = "Use a release of the plugin that has that version."
    raise SaveError(
        f"The world {path} needs version {meta.terrain_version} of the terrain {meta.terrain!r}, from {source}."
        f" It has been left as it is. {remedy}"
    )
