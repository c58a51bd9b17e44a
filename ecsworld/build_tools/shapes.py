"""The sets of cells that an edit can fill. Making one checks the limits."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ecsworld.build_tools.limits import require_editable, require_in_world, require_size
from ecsworld.errors import BadValueError
from ecsworld.history.boxes import BlockBox
from ecsworld.maths import Array, Cell
from ecsworld.voxel.cells import plus
from ecsworld.voxel.layout import HEIGHT, SIZE, chunks_touching


@dataclass(frozen=True, slots=True)
class EditShape:
    bounds: BlockBox
    parts: list[BlockBox]
    """Each fits one slice, and no two overlap."""
    mask: Callable[[BlockBox], Array] | None = None
    """Which of a part's cells belong to it. None is all."""


def cuboid(box: BlockBox) -> EditShape:
    require_editable(box)
    return EditShape(box, box.slices())


def walls(box: BlockBox, with_floor_and_roof: bool = False) -> EditShape:
    sides, rest = [], box
    for axis in (0, 2, 1)[: 2 + with_floor_and_roof]:
        (first, last), low, high = (rest.low[axis], rest.high[axis]), rest.low, rest.high
        sides += [BlockBox(_with(low, axis, at), _with(high, axis, at)) for at in sorted({first, last})]
        if last - first < 2:
            break
        rest = BlockBox(_with(low, axis, first + 1), _with(high, axis, last - 1))
    require_editable(box, sum(side.volume for side in sides))
    return EditShape(box, [part for side in sides for part in side.slices()])


def sphere(centre: Cell, radii: Sequence[float], hollow: bool) -> EditShape:
    """As in WorldEdit, a radius of 2 is 5 blocks across."""
    box = BlockBox(centre, centre).grown((_reach(radii[0]), _reach(radii[1]), _reach(radii[2])))
    return _round(box, centre, dict(enumerate(radii)), hollow, math.pi / 6)


def cylinder(base: Cell, radii: Sequence[float], height: int, hollow: bool) -> EditShape:
    """It goes down if the height is negative."""
    if not height:
        raise BadValueError("A cylinder's height cannot be 0.")
    axis = BlockBox.between(base, plus(base, (0, height - int(math.copysign(1, height)), 0)))
    box = axis.grown((_reach(radii[0]), 0, _reach(radii[1])))
    return _round(box, base, {0: radii[0], 2: radii[1]}, hollow, math.pi / 4)


def line(start: Cell, end: Cell, radius: int) -> EditShape:
    require_editable(box := BlockBox.between(start, end), 0)
    points = np.floor(np.linspace(start, end, max(box.size)) + 0.5).astype(int)
    bounds, parts = _in_height(box.grown((radius, radius, radius))), list[BlockBox]()
    spans = np.unique(np.hstack([points - radius, points + radius]) // SIZE * SIZE, axis=0)
    keys = {key for span in spans.tolist() for key in chunks_touching(span[:3], span[3:])}
    for x, z in sorted(keys):
        chunk = BlockBox((x * SIZE, 0, z * SIZE), (x * SIZE + SIZE - 1, HEIGHT - 1, z * SIZE + SIZE - 1))
        near = _points_in(points, chunk.grown((radius, 0, radius)))
        reach = BlockBox.between(near[0].tolist(), near[-1].tolist()).grown((radius, radius, radius))
        parts += filter(None, [reach.overlap(chunk)])

    def mask(part: BlockBox) -> Array:
        found, (x, y, z) = np.zeros(part.size, bool), _coordinates(part)
        for px, py, pz in _points_in(points, part.grown((radius, radius, radius))).tolist():
            layers = slice(max(py - radius - part.low[1], 0), py + radius + 1 - part.low[1])
            found[:, layers] |= (x - px) ** 2 + (z - pz) ** 2 <= (radius + 0.5) ** 2 - (y[:, layers] - py) ** 2
        return found

    return EditShape(bounds, parts, mask)


def _reach(radius: float) -> int:
    """How many cells a round shape reaches beyond its middle one."""
    return math.floor(radius + 0.5)


def _round(box: BlockBox, centre: Cell, radii: dict[int, float], hollow: bool, share_of_box: float) -> EditShape:
    """radii is by axis. What would stick out of the top or the bottom of the world is left off."""
    require_size(box, 0)
    require_editable(box := _in_height(box), int(box.volume * share_of_box))

    def mask(part: BlockBox) -> Array:
        away = [np.abs(at - middle) for at, middle in zip(_coordinates(part), centre, strict=True)]

        def is_inside(further: int | None = None) -> Array:
            terms = {axis: ((away[axis] + (axis == further)) / (size + 0.5)) ** 2 for axis, size in radii.items()}
            inside: Array = terms[0] + terms[2] <= 1 - terms.get(1, 0)
            return inside

        found = is_inside()
        if hollow:
            found = found & ~np.logical_and.reduce([is_inside(axis) for axis in radii])
        return np.broadcast_to(found, part.size)

    return EditShape(box, box.slices(), mask)


def _in_height(box: BlockBox) -> BlockBox:
    clipped = box.overlap(BlockBox(_with(box.low, 1, 0), _with(box.high, 1, HEIGHT - 1)))
    if clipped is None:
        require_in_world(box)
    return clipped or box


def _coordinates(part: BlockBox) -> tuple[Array, ...]:
    return np.ix_(*(np.arange(first, last + 1) for first, last in zip(part.low, part.high, strict=True)))


def _points_in(points: Array, box: BlockBox) -> Array:
    found: Array = points[((points >= box.low) & (points <= box.high)).all(axis=1)]
    return found


def _with(cell: Cell, axis: int, value: int) -> Cell:
    x, y, z = (value if each == axis else at for each, at in enumerate(cell))
    return x, y, z
