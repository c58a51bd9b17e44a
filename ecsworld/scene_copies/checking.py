"""Warns of props that do not fit or are buried, from a plan of the scene."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ecsworld.maths import affine_matrix
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.scene.checks.burial import PlacedProp, burial_problems
from ecsworld.scene.problems import Problem
from ecsworld.scene.spec import PropSpec, Scene
from ecsworld.scene_copies.placing.planner import CopyPlan
from ecsworld.scene_copies.placing.scene_land import SceneLand
from ecsworld.voxel.storage.store import VoxelStore


def shortfalls(scene: Scene, plan: CopyPlan) -> list[Problem]:
    return [scene.problem((*key, "scatter"), text, "warning") for key, text in plan.shortfalls.items()]


def buried(
    scene: Scene, props: Iterable[PropSpec], plan: CopyPlan, models: Mapping[Path, PreparedModel], land: SceneLand
) -> Iterator[Problem]:
    """A table's last copy stands for all, since that is the highest of a stack."""
    placed = [
        PlacedProp(spec, models[spec.model], affine_matrix(layout.bases[-1], layout.origins[-1]))
        for spec in props
        if spec.scatter is None and (layout := plan.layouts[spec.key])
    ]
    return burial_problems(scene, placed, VoxelStore(land.landscape))
