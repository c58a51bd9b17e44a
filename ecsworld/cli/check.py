"""`ecsworld check`: lists the problems in a scene."""

import sys
from contextlib import closing
from functools import partial
from operator import attrgetter
from pathlib import Path

from ecsworld.blocks.terrain_in_use import apply_start_options
from ecsworld.blocks.textures import BlockTextures
from ecsworld.core.app import App
from ecsworld.core.settings import Settings
from ecsworld.core.start_options import StartOptions
from ecsworld.errors import EcsworldError, printable
from ecsworld.images import read_rgba
from ecsworld.launch import Launch, build_app, read_scene_for
from ecsworld.render.sky.skybox import FACE_LIMIT
from ecsworld.scene.checks.model_checks import check_props
from ecsworld.scene.spec import Scene
from ecsworld.scene_blocks.laid_blocks import lay_scene
from ecsworld.voxel.storage.store import VoxelStore


def run_check(launch: Launch, path: Path) -> None:
    with closing(build_app(launch, lockstep=True)) as app:
        scene = read_scene_for(app, path)
        pack_problems = BlockTextures().use_pack(str(app.resource(Settings).texture_pack or ""))
        problems = list(scene.problems)
        if scene.blocks:
            _open_terrain(app, scene)
            problems += [problem for problem in lay_scene(app.world, scene) if problem not in scene.problems]
        problems += check_props(scene, partial(_open_terrain, app, scene))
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
    contents = f"{_count(len(scene.props), 'prop')} and {_count(len(scene.lights), 'light')}"
    print(printable(f"{path}: OK, with {contents}; {_count(warnings, 'warning')}."))


def _open_terrain(app: App, scene: Scene) -> VoxelStore:
    options = app.resource(StartOptions)
    if scene.world.seed is not None:
        options.seed = scene.world.seed
    options.terrain = scene.world.terrain or options.terrain
    apply_start_options(app.world)
    return app.resource(VoxelStore)


def _count(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"
