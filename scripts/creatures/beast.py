"""Builds a creature from tapered solids, and paints markings on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from art.palette import ramp
from demo.figure import Skeleton
from demo.mesh import Mesh, Point
from demo.surfaces import PAINT, Substance, Surface
from pyglm import glm

Ring = tuple[float, float, float, float, float]
"""A cross-section: the x, y and z of its middle, and its size along the two axes that lie in it, in that order."""
Outline = Sequence[tuple[float, float]]
"""A convex polygon."""

VIEWS = {"side": (0, 2, 1), "top": (1, 0, 2), "front": (2, 0, 1), "back": (2, 0, 1)}
"""The axis that each looks along, and the two in which its outlines are given."""
PAINT_THICKNESS = 0.003
GRAZING = 0.1
"""A face that is turned less than this towards the view takes no paint."""


def coat(colour: str, base: Surface = PAINT) -> Surface:
    return base.dyed(ramp(colour)[0])


def glowing(red: float, green: float, blue: float) -> Surface:
    return Surface(Substance("glow", colour=(0, 0, 0, 1), glow=(red, green, blue)))


INK = coat("1c1820")
WHITE = coat("f7f2e6")


class Beast(Skeleton):
    """Its root is "body". It stands on the joints whose names end in "leg"."""

    def __init__(self, name: str, middle: Point) -> None:
        super().__init__(name)
        self.joint("body", middle, None)

    def bears_weight(self, joint: str) -> bool:
        return joint.endswith("leg")

    def part(self, name: str, pivot: Point, parent: str = "body") -> None:
        """A new joint, which carries what is added next."""
        self.joint(name, pivot, parent)
        self.mesh.joint = self._joints[name][0]

    def loft(
        self, along: str, surface: Surface, *steps: Ring | Surface, bevel: float = 0, belly: Surface | None = None
    ) -> "Solid":
        """A solid through rings that lie across the axis `along`. A surface among them is for the stretches after it.

        bevel is the share of each ring that its corners lose, and belly is for the faces that look down.
        """
        axis = "xyz".index(along)
        rings: list[tuple[list[glm.dvec3], Surface]] = []
        for step in steps:
            if isinstance(step, Surface):
                surface = step
            else:
                rings.append((_corners(step, axis, bevel), surface))
        faces = [(rings[0][0][::-1], rings[1][1]), rings[-1]]
        for (near, _), (far, colour) in pairwise(rings):
            faces += [([near[i - 1], near[i], far[i], far[i - 1]], colour) for i in range(len(near))]
        # The rings turn anticlockwise about x and z, and clockwise about y.
        inside_out = (rings[-1][0][0][axis] < rings[0][0][0][axis]) != (axis == 1)
        solid = Solid(self.mesh, [])
        for corners, colour in faces:
            if len(corners := _distinct(corners[::-1] if inside_out else corners)) > 2:
                self.mesh.face(belly if belly and _normal(corners).y < -0.5 else colour, corners)
                solid.faces.append(corners)
        return solid


@dataclass
class Solid:
    mesh: Mesh
    faces: list[list[glm.dvec3]]

    def mark(self, view: str, surface: Surface, *outlines: Outline, layer: int = 1) -> None:
        """Projects shapes on to it. From the side they fall on both flanks. A higher layer covers a lower one."""
        axis, across, up = VIEWS[view]
        for face in self.faces:
            normal = _normal(face)
            if {"side": abs(normal[axis]), "back": -normal[axis]}.get(view, normal[axis]) > GRAZING:
                for outline in outlines:
                    if len(piece := _clipped(face, outline, across, up)) > 2:
                        self.mesh.face(surface, [corner + normal * layer * PAINT_THICKNESS for corner in piece])


def square(x: float, y: float, width: float, height: float | None = None) -> Outline:
    """By its middle."""
    across, up = width / 2, (height or width) / 2
    return [(x - across, y - up), (x + across, y - up), (x + across, y + up), (x - across, y + up)]


def mirrored(*outlines: Outline) -> list[Outline]:
    return [[(side * x, y) for x, y in outline] for outline in outlines for side in (1, -1)]


def streak(width: float, *points: tuple[float, float]) -> list[Outline]:
    """A zigzag line that is pointed at both ends."""
    along = glm.normalize(glm.dvec2(points[-1]) - glm.dvec2(points[0]))
    half = glm.dvec2(-along.y, along.x) * width / 2
    edges = [[glm.dvec2(point) + half, glm.dvec2(point) - half] for point in points]
    edges[0], edges[-1] = [glm.dvec2(points[0])], [glm.dvec2(points[-1])]
    return [[(x, y) for x, y in (*near, *far[::-1])] for near, far in pairwise(edges)]


def _corners(ring: Ring, axis: int, bevel: float) -> list[glm.dvec3]:
    a, b = ring[3] / 2, ring[4] / 2
    cut = bevel * min(ring[3:])
    half = [(a - cut, -b), (a, cut - b), (a, b - cut), (a - cut, b)] if bevel else [(a, -b), (a, b)]
    offsets = [[*offset[:axis], 0, *offset[axis:]] for offset in (*half, *((-u, -v) for u, v in half))]
    return [glm.dvec3(ring[:3]) + glm.dvec3(*offset) for offset in offsets]


def _distinct(corners: list[glm.dvec3]) -> list[glm.dvec3]:
    return [corner for i, corner in enumerate(corners) if glm.distance(corner, corners[i - 1]) > 1e-3]


def _normal(corners: list[glm.dvec3]) -> glm.dvec3:
    return glm.normalize(glm.cross(corners[1] - corners[0], corners[2] - corners[0]))


def _clipped(face: list[glm.dvec3], outline: Outline, across: int, up: int) -> list[glm.dvec3]:
    """The part of a face that lies behind an outline, by Sutherland and Hodgman's method."""
    edges = list(pairwise([*outline, outline[0]]))
    winding = sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges)
    for (x0, y0), (x1, y1) in edges:
        depths = [winding * ((x1 - x0) * (corner[up] - y0) - (y1 - y0) * (corner[across] - x0)) for corner in face]
        kept = []
        for i, corner in enumerate(face):
            if (depths[i] > 0) != (depths[i - 1] > 0):
                kept.append(glm.mix(face[i - 1], corner, depths[i - 1] / (depths[i - 1] - depths[i])))
            if depths[i] > 0:
                kept.append(corner)
        face = kept
    return _distinct(face)
