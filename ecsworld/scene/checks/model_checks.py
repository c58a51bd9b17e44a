"""Checks a scene's props against their models, without running the game."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from ecsworld.components import Wander
from ecsworld.errors import BadValueError
from ecsworld.gltf import ModelError
from ecsworld.maths import Array, Vec3, from_degrees, linear_part
from ecsworld.props.fitting import scale_for_height
from ecsworld.props.gaits import gaits_of
from ecsworld.props.models.prepared import PreparedModel, load_prepared
from ecsworld.scene.problems import Problem
from ecsworld.scene.spec import LightSpec, PropSpec, Scene

MIN_SIZE, MAX_SIZE = 0.05, 500.0
"""Metres. A prop outside these was probably made in other units."""


def check_props(scene: Scene, loaded: dict[Path, PreparedModel]) -> Iterator[Problem]:
    """Puts the models that can be read into loaded."""
    not_found = {problem.key for problem in scene.problems if problem.kind == "model"}
    models: dict[Path, PreparedModel | ModelError] = {}
    bases: dict[str | None, Array] = {}
    if scene.player.model is not None and scene.problem(("player", "model"), "").key not in not_found:
        yield from _check_avatar(scene, scene.player.model)
    for prop in (spec for spec in scene.objects if not isinstance(spec, LightSpec)):
        key = (*prop.key, "model")
        basis = (np.identity(3) if prop.parent is None else bases[prop.parent]) @ linear_part(
            from_degrees(*prop.rotation), Vec3(*prop.scale)
        )
        bases[prop.name] = basis
        if not isinstance(prop, PropSpec) or (not_found and scene.problem(key, "").key in not_found):
            continue
        if prop.model not in models:
            try:
                prepared = models[prop.model] = loaded[prop.model] = load_prepared(prop.model)
                for warning in prepared.model.warnings:
                    yield scene.problem(key, f"{prop.model.name}: {warning}", "warning")
            except ModelError as error:
                models[prop.model] = error
        found = models[prop.model]
        if isinstance(found, ModelError):
            yield scene.problem(key, str(found), "model")
        else:
            yield from _audit_prop(scene, prop, found, basis)


def _check_avatar(scene: Scene, path: Path) -> Iterator[Problem]:
    key = "player", "model"
    try:
        prepared = load_prepared(path)
    except ModelError as error:
        yield scene.problem(key, str(error), "model")
        return
    for warning in prepared.model.warnings:
        yield scene.problem(key, f"{path.name}: {warning}", "warning")
    if not prepared.parts:
        yield scene.problem(key, f"{path.name} has nothing to draw.", "warning")
    elif prepared.model.clips and not gaits_of(prepared).walk:
        message = f'{path.name} has no clip with "idle", "walk" or "run" in its name, so it will not be animated.'
        yield scene.problem(key, message, "warning")


def _audit_prop(scene: Scene, prop: PropSpec, prepared: PreparedModel, basis: Array) -> Iterator[Problem]:
    """Scales basis in place by the prop's height, for its children."""

    def fit() -> None:
        if prop.height is not None:
            basis[...] *= scale_for_height(prepared, basis, prop.height)

    checks: dict[str, Callable[[], object]] = {
        "height": fit,
        "variant": lambda: prepared.variant(prop.variant),
        "animation": lambda: prop.animation and prepared.clip(prop.animation.clip),
        "hide": lambda: list(map(prepared.node, prop.hide)),
        "components": lambda: list(map(prepared.clip, _wandering_clips(prop))),
    }
    for name, check in checks.items():
        try:
            check()
        except BadValueError as error:
            yield scene.problem((*prop.key, name), str(error))
    yield from size_problems(scene, prop, prepared, basis)


def _wandering_clips(prop: PropSpec) -> list[str]:
    wanders = (each for each in prop.components if isinstance(each, Wander))
    return [clip for wander in wanders for clip in (wander.walk, *(wander.rests or ())) if clip is not None]


def size_problems(scene: Scene, prop: PropSpec, prepared: PreparedModel, basis: Array) -> Iterator[Problem]:
    """basis is the rotation and scale from the model to the world."""
    size = (prepared.extents * np.sqrt((basis * basis).sum(axis=0))).max()
    if not prepared.parts:
        yield scene.problem((*prop.key, "model"), f"{prop.model.name} has nothing to draw.", "warning")
    elif not MIN_SIZE <= size <= MAX_SIZE:
        name = "height" if prop.height is not None else "scale" if prop.scale != (1, 1, 1) else "model"
        measure = f"only {size * 100:.2g} cm" if size < MIN_SIZE else f"{size:,.0f} m"
        advice = "One block is one metre; height = 2 would make it two blocks tall."
        yield scene.problem((*prop.key, name), f"This prop would be {measure} across. {advice}", "warning")
