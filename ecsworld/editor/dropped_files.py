"""Turns a file that was dropped on the window into a prop's table for the scene file."""

import os
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ecsworld.editor.editor import standing_origin
from ecsworld.editor.prop_changes import rounded, three_figures, unused_name
from ecsworld.errors import EcsworldError, printable
from ecsworld.files.names import as_text
from ecsworld.maths import Vec3
from ecsworld.props.assets import Models
from ecsworld.props.models.prepared import PreparedModel, load_prepared
from ecsworld.scene.demo import is_bundled
from ecsworld.scene.spec import Scene
from ecsworld.voxel.structures.structure import SUFFIXES

MIN_SIZE, MAX_SIZE = 0.05, 64.0
"""Blocks across. A model outside these was probably made in other units."""
DEFAULT_SIZE = 2
_SUFFIXES = (".glb", ".gltf", *SUFFIXES)


@dataclass(frozen=True, slots=True)
class DroppedModel:
    path: Path
    point: Vec3
    grounded: bool
    job: Future[PreparedModel]


class DroppedModels(list[DroppedModel]):
    """The dropped files that are still loading, oldest first."""


def load_dropped(path: Path, models: Models) -> PreparedModel:
    """Runs on a worker."""
    name = printable(path.name)
    if path.suffix.lower() not in (".glb", ".gltf"):
        advice = " To open a scene, run: ecsworld " + name if path.suffix.lower() == ".toml" else ""
        raise EcsworldError(f"{name} is not a model or a structure. Drop one of: {', '.join(_SUFFIXES)}.{advice}")
    if any(character < " " or "\ud800" <= character <= "\udfff" for character in as_text(str(path))):
        raise EcsworldError(f"A scene file cannot hold the name {name}. Rename the file.")
    prepared = load_prepared(Path(os.path.realpath(path)))
    if not prepared.parts:
        raise EcsworldError(f"{name} has nothing to draw.")
    models.forest(prepared)
    return prepared


def table_for(drop: DroppedModel, prepared: PreparedModel, scene: Scene) -> dict[str, Any]:
    box = prepared.bounds
    extents = np.ptp(box, axis=0)
    size: dict[str, float] = {}
    if extents.max() > 0 and not MIN_SIZE <= extents.max() <= MAX_SIZE:
        # A rug that is two blocks tall would cover the world.
        upright = extents[1] * 4 >= extents.max()
        size = {"height": DEFAULT_SIZE} if upright else {"scale": three_figures(2 * DEFAULT_SIZE / extents.max())}
        box = box * (DEFAULT_SIZE / extents[1] if upright else size["scale"])
    x, y, z = map(rounded, standing_origin(drop.point, box))
    # Downloads often come as name/scene.gltf.
    stem = drop.path.parent.name if drop.path.stem in ("scene", "model") else drop.path.stem
    return {
        "name": unused_name(as_text(stem).strip() or "prop", {member.name for member in scene.objects}),
        "model": as_text(_written_path(drop.path, scene.path)),
        "position": [x, z] if drop.grounded else [x, y, z],
        **size,
    }


def _written_path(model: Path, scene: Path) -> str:
    model = model.parent.resolve() / model.name
    try:
        # A bundled scene moves when it is saved.
        return (model if is_bundled(scene) else Path(os.path.relpath(model, scene.parent))).as_posix()
    except ValueError:  # on another drive
        return model.as_posix()
