"""Turns a table with scatter into a request. Saved worlds rely on what goes into its pattern."""

import math
from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from typing import TypeAlias

import numpy as np

from ecsworld.files.toml.scanner import KeyPath
from ecsworld.maths import linear_part
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.scene.entities.spawning import transform_of
from ecsworld.scene.spec import ObjectSpec, PropSpec, ScatterSpec, scatter_of
from ecsworld.scene_copies.placing.hashing import hash_text
from ecsworld.scene_copies.placing.layouts import CopyLayout, base_scale, in_rows
from ecsworld.scene_copies.placing.scattering import ScatterRequest
from ecsworld.scene_copies.placing.scene_land import SceneLand

_Family: TypeAlias = Sequence[tuple[ObjectSpec, PreparedModel | None]]
"""A scattered table and its descendants, parents first, each with its model."""
_SIDES = 16
"""Of the polygon that a footprint is measured with."""
_GRAIN = 256
"""Sizes are rounded to one over this, so that no platform's rounding can matter."""


def patterns_of(objects: Iterable[ObjectSpec], seed: int) -> dict[KeyPath, int]:
    """A pattern depends on the seed, the model's name and the keys that say where, and not on a table's place in the
    file. Only tables that agree in all of those are numbered.
    """
    tables = [(spec, scatter) for spec in objects if (scatter := scatter_of(spec))]
    tables.sort(key=lambda pair: (pair[0].name or "", sorted(pair[0].raw_table.get("components", ()))))
    patterns, twins = {}, Counter[tuple[str, ...]]()
    for spec, scatter in tables:
        numbers = (repr(number + 0.0) for number in (*spec.position, scatter.radius, scatter.spacing))
        parts = spec.model.stem.casefold() if isinstance(spec, PropSpec) else "", *numbers, *sorted(scatter.on)
        patterns[spec.key] = hash_text(str(seed), str(twins[parts]), *parts)
        twins[parts] += 1
    return patterns


def request_for(
    family: _Family, scatter: ScatterSpec, pattern: int, land: SceneLand
) -> Generator[None, None, ScatterRequest]:
    spec, sizes = family[0][0], (1.0, 1.0)
    if isinstance(spec, PropSpec) and spec.height_range and spec.height:
        sizes = spec.height_range[0] / spec.height, spec.height_range[1] / spec.height
    reach, height = yield from _measure(family, 1.0, land)
    if any(getattr(child, "height", None) for child, _ in family[1:]):
        # A child with a height does not shrink with its parent, so it counts for most on the smallest.
        reach, height = map(max, (reach, height), (yield from _measure(family, min(sizes), land)))
    footprint = math.ceil(reach / math.cos(math.pi / _SIDES) * _GRAIN) / _GRAIN
    spacing = scatter.spacing if "spacing" in spec.raw_table["scatter"] else None
    x, z, height = spec.position[0], spec.position[-1], round(height * _GRAIN) / _GRAIN
    return ScatterRequest(pattern, scatter.count, x, z, scatter.radius, spacing, footprint, height, sizes)


def _measure(family: _Family, size: float, land: SceneLand) -> Generator[None, None, tuple[float, float]]:
    """How far the models of one copy reach from its origin, and how high from its base. Both are divided by size."""
    (root, root_model), given = family[0], transform_of(family[0][0])
    turn, scale = linear_part(given.rotation, given.scale / given.scale), base_scale(root, root_model, np.eye(3))[0]
    layout = CopyLayout(np.zeros(1, np.int64), np.zeros((1, 3)), np.zeros((1, 4)), size * scale[None], turn)
    base = root_model.span(layout.bases[0, 1])[0] if root_model is not None and root_model.parts else 0.0
    named, reach, top = dict[str | None, CopyLayout](), 0.0, base
    for spec, model in family:
        if spec is not root:
            layout = yield from in_rows(spec, model, named[spec.parent], land)
        named[spec.name] = layout
        if model is not None and model.parts:
            basis, origins = layout.bases[0], layout.origins
            for angle in np.arange(_SIDES // 2) * math.tau / _SIDES:
                direction = np.array([math.cos(angle), 0, math.sin(angle)])
                reach = max(reach, np.abs((origins @ direction)[:, None] + model.span(direction @ basis)).max())
            top = max(top, origins[:, 1].max() + model.span(basis[1])[1])
    return reach / size, (top - base) / size
