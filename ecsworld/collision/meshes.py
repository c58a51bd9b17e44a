"""The collision meshes of one model's parts, in any pose."""

import math
from collections import OrderedDict

import numpy as np

from ecsworld.maths import Array
from ecsworld.physics.bvh import BvhForest
from ecsworld.physics.deforming import Deformable, blank_pose, deform, largest_scale
from ecsworld.physics.hidden_parts import HIDDEN_WIDTH
from ecsworld.physics.shapes import CollisionShape
from ecsworld.props.assets import ModelAsset, Models
from ecsworld.props.models.rig import FIRST_JOINT, FIRST_WEIGHT
from ecsworld.props.poses import REST

_POINTS_KEPT = 2_000_000
"""The most points in the cached deformed meshes of one model. The least recently used are dropped."""
_MIRROR = np.array([-1.0, 1, 1, 1])


class CollisionMeshes:
    """A skinned or morphed part is deformed only when it is asked for, and once for each change of its pose."""

    def __init__(self, models: Models, asset: ModelAsset) -> None:
        self._prepared = prepared = asset.prepared
        self._poses = poses = asset.poses
        self._rigid, self._deformables = models.forest(prepared), models.deformables(prepared)
        self._deformed = OrderedDict[tuple[int, int, int], tuple[int, BvhForest]]()
        self._points = 0
        own = np.sort([geometry.bounds.max - geometry.bounds.min for geometry in prepared.geometries])
        own = own[[part.geometry for part in prepared.parts]]
        boxes, scales = poses.boxes[REST], np.linalg.norm(poses.offsets[REST, :, :3, :3], axis=1)
        at_rest = np.sort((boxes[:, 3:] - boxes[:, :3]) * scales)
        self.sizes: list[list[float]] = np.column_stack([own[:, 2], own[:, 1], at_rest[:, 1]]).tolist()
        """Each part's sizes, as visible_scale takes them."""

    def deforms(self, number: int) -> bool:
        part = self._prepared.parts[number]
        return (part.geometry, part.skinned) in self._deformables

    def shape(self, key: int, pose: int, number: int, matrix: Array, scale: float) -> CollisionShape:
        """matrix takes the part to the world, and scale is its largest."""
        part = self._prepared.parts[number]
        if (mesh := self._deformables.get((part.geometry, part.skinned))) is None:
            return CollisionShape(key, self._rigid, self._rigid.roots[part.geometry], matrix)
        # A ray cast finds back faces from the matrix, so a skin's mirroring is moved into that.
        mirror = self._poses.flipped.item(pose, number)
        forest = self._in_pose(mesh, pose, number, mirror, math.frexp(scale)[1])
        return CollisionShape(key, forest, 0, matrix * _MIRROR if mirror else matrix)

    def _in_pose(self, mesh: Deformable, pose: int, number: int, mirror: bool, magnitude: int) -> BvhForest:
        poses, key = self._poses, (pose, number, magnitude)
        version = poses.versions.item(pose)
        if (found := self._deformed.pop(key, None)) is None:
            self._points += len(mesh.rest.points)
            while self._points > _POINTS_KEPT and self._deformed:
                self._points -= len(self._deformed.popitem(last=False)[1][1].points)
            found = -1, blank_pose(mesh)
        self._deformed[key] = version, found[1]
        if found[0] != version:
            rig = self._prepared.rig
            joints = 3 * max(rig.parts.item(number, FIRST_JOINT), 0)
            amounts = poses.palette[pose, 3 * len(rig.joints) + rig.parts.item(number, FIRST_WEIGHT) :]
            palette = poses.palette[pose, joints:]
            # Triangles of shrunken joints are dropped, relative to the largest joint. So a skin that is small all over
            # gets no holes, and nor does one with a joint that has grown.
            full_scale = largest_scale(mesh, palette)
            if full_scale > 2:
                full_scale = min(full_scale, max(largest_scale(mesh, poses.palette[REST, joints:]), 1.0))
            deform(
                mesh, amounts, palette, mirror, full_scale, math.ldexp(HIDDEN_WIDTH, -max(magnitude, -100)), found[1]
            )
        return found[1]
