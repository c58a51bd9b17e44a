"""Turns a table with scatter into a request. Saved worlds rely on what goes into its pattern."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np

from ecsworld.files.toml.scanner import KeyPath
from ecsworld.maths import Vec3, linear_part
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.scene.entities.spawning import transform_of
from ecsworld.scene.spec import ObjectSpec, PropSpec, ScatterSpec, scatter_of
from ecsworld.scene_copies.placing.hashing import hash_text
from ecsworld.scene_copies.placing.layouts import base_scale
from ecsworld.scene_copies.placing.scattering import ScatterRequest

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


def request_for(spec: ObjectSpec, scatter: ScatterSpec, prepared: PreparedModel | None, pattern: int) -> ScatterRequest:
    footprint, height, sizes = 0.0, 0.0, (1.0, 1.0)
    if prepared is not None and prepared.parts:
        basis = linear_part(transform_of(spec).rotation, Vec3(*base_scale(spec, prepared, np.identity(3))[0]))
        angles = np.arange(_SIDES // 2) * math.tau / _SIDES
        reach = max(
            np.abs(prepared.span(math.cos(angle) * basis[0] + math.sin(angle) * basis[2])).max() for angle in angles
        )
        footprint = math.ceil(reach / math.cos(math.pi / _SIDES) * _GRAIN) / _GRAIN
        height = round(np.ptp(prepared.span(basis[1])) * _GRAIN) / _GRAIN
    if isinstance(spec, PropSpec) and spec.height_range and spec.height:
        sizes = spec.height_range[0] / spec.height, spec.height_range[1] / spec.height
    spacing = scatter.spacing if "spacing" in spec.raw_table["scatter"] else None
    x, z = spec.position[0], spec.position[-1]
    return ScatterRequest(pattern, scatter.count, x, z, scatter.radius, spacing, footprint, height, sizes)
