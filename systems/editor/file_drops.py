"""Adds models that are dropped on the window, and puts structures in the clipboard.

It runs while paused too: dragging a file takes the focus away.
"""

from functools import partial
from pathlib import Path

from ecsworld.build_tools.tools import BuildTools
from ecsworld.build_view.bindings import GHOST
from ecsworld.core.faults import SHOWN_FOR
from ecsworld.core.hud import Hud
from ecsworld.core.input import Devices, Input
from ecsworld.core.keys import key_title
from ecsworld.core.workers import MODEL, Workers
from ecsworld.ecs.world import World
from ecsworld.editor import picking
from ecsworld.editor.dropped_files import DEFAULT_SIZE, DroppedModel, DroppedModels, load_dropped, table_for
from ecsworld.editor.editor import Editor
from ecsworld.errors import EcsworldError, printable
from ecsworld.files.names import on_disk
from ecsworld.live_reload.live_scene import LiveScene
from ecsworld.player.builder import is_builder
from ecsworld.player.local import local_player
from ecsworld.props.assets import Models
from ecsworld.scene.editing.document import SceneDocument
from ecsworld.voxel.structures.suffixes import is_structure

FALLBACK_DISTANCE = 6.0
"""Blocks, when the crosshair is on nothing."""


def file_drops(world: World, dt: float) -> None:
    devices, drops, workers = world.resource(Devices), world.resource(DroppedModels), world.resource(Workers)
    paths, devices.dropped = [Path(on_disk(str(path))) for path in devices.dropped], []
    if paths and not is_builder(world):
        world.resource(Hud).say("The builder's tools are off in this game, so dropped files are not placed.")
        return
    structures, paths = list(filter(is_structure, paths)), [path for path in paths if not is_structure(path)]
    if structures:
        _import_first(world, structures)
    if paths and (ray := picking.view_ray(world)) is not None:
        point = picking.drop_point(world, ray, FALLBACK_DISTANCE)
        grounded = picking.is_ground(world, ray, point)
        for place, path in enumerate(paths):
            spot = point + ray.right * (place * 2 * DEFAULT_SIZE)
            job = workers.submit(MODEL, partial(load_dropped, path, world.resource(Models)))
            drops.append(DroppedModel(path, spot, grounded, job))
    while drops and workers.is_done(drops[0].job):
        try:
            world.resource(Hud).say(_add(world, drops.pop(0)))
        except EcsworldError as error:
            world.resource(Hud).say(str(error), SHOWN_FOR)


def _import_first(world: World, paths: list[Path]) -> None:
    hud, tools, player = world.resource(Hud), world.try_resource(BuildTools), local_player(world)
    if tools is None or player is None:
        hud.say(f"{printable(paths[0].name)} is a structure, and this game has no clipboard to put it in.", SHOWN_FOR)
        return
    actions = world.resource(Input)
    keys = actions.keys(GHOST) if actions.has(GHOST) else ()
    advice = f"Press {key_title(keys[0])} to place it, or type /paste." if keys else "Type /paste to place it."
    try:
        hud.say(tools.import_file(player, paths[0], advice), SHOWN_FOR)
    except EcsworldError as error:
        hud.say(str(error), SHOWN_FOR)
    if len(paths) > 1:
        hud.say(f"The clipboard holds one structure, so only the first of the {len(paths)} is read.", SHOWN_FOR)


def _add(world: World, drop: DroppedModel) -> str:
    editor, models, prepared = world.resource(Editor), world.resource(Models), drop.job.result()
    live = world.resource(LiveScene)
    is_first = live.document is None
    table = table_for(drop, prepared, (live.document or live.create()).scene)
    if models.resolve(drop.path) not in models.assets:
        models.add_loaded(prepared)
    editor.add(table)
    editor.active = True
    if is_first:
        editor.command(SceneDocument.save)
        world.resource(Hud).say(f"This world's props are kept in {editor.document.path}", SHOWN_FOR)
    resized = ", resized: its own size makes no sense in metres" * ("height" in table or "scale" in table)
    return f"Added {printable(table['name'])}{resized}"
