"""The regions whose shadow casters have changed since the shadow maps were last updated."""

from typing import NamedTuple

import numpy as np

from ecsworld.maths import WORLD_LIMIT, Array

_MAX_BOXES = 4096
_EVERYWHERE = (-WORLD_LIMIT,) * 3 + (WORLD_LIMIT,) * 3
_NO_BOXES = np.zeros((0, 6))


class LampChanges(NamedTuple):
    blocks: Array
    props: Array
    """Where props may have changed."""
    new_model: bool


class _Boxes:
    """As low x, y, z and high x, y, z."""

    def __init__(self) -> None:
        self._boxes: list[tuple[float, ...]] = []
        self._arrays: list[Array] = []
        self._count = 0

    def add(self, box: tuple[float, ...]) -> None:
        self._boxes.append(box)
        self._count_more(1)

    def add_many(self, boxes: Array) -> None:
        """A large number are merged into one box that holds them all."""
        if len(boxes) > _MAX_BOXES // 16:
            # numpy reduces a long row several times faster than a long column.
            sides = np.ascontiguousarray(boxes.T)
            self.add((*sides[:3].min(axis=1).tolist(), *sides[3:].max(axis=1).tolist()))
        elif len(boxes):
            self._arrays.append(np.array(boxes, float))
            self._count_more(len(boxes))

    def take(self) -> Array:
        arrays = [*self._arrays, np.array(self._boxes, float)] if self._boxes else self._arrays
        self._boxes, self._arrays, self._count = [], [], 0
        return np.concatenate(arrays) if arrays else _NO_BOXES

    def _count_more(self, count: int) -> None:
        self._count += count
        if self._count > _MAX_BOXES:
            self.add_many(self.take())


class DirtyShadowRegions:
    """The sun and the lamps each take the changes since they last did."""

    def __init__(self) -> None:
        self._sun, self._blocks, self._props = _Boxes(), _Boxes(), _Boxes()
        self._new_model = False
        self._textures = 0
        self.has_lamps = False
        """Until there has been a lamp, nothing is kept for them."""

    def follow_textures(self, version: int) -> None:
        """Marks everything when the block textures change, since their holes shape shadows."""
        if version != self._textures:
            self._textures = version
            self.add_everything()

    def add_box(self, *box: float) -> None:
        """Where blocks have changed."""
        self._sun.add(box)
        if self.has_lamps:
            self._blocks.add(box)

    def add_boxes(self, boxes: Array) -> None:
        """Where props were and are."""
        self._sun.add_many(boxes)
        if self.has_lamps:
            self._props.add_many(boxes)

    def add_model(self) -> None:
        """A model can now be drawn, wherever its props are."""
        self._sun.add(_EVERYWHERE)
        self._new_model = True

    def add_everything(self) -> None:
        self.add_box(*_EVERYWHERE)

    def take(self) -> Array:
        return self._sun.take()

    def take_for_lamps(self) -> LampChanges:
        new_model, self._new_model = self._new_model, False
        return LampChanges(self._blocks.take(), self._props.take(), new_model)


def touches(boxes: Array, eye: Array, planes: Array) -> bool:
    """Whether any box is inside all of the planes, which are relative to the eye."""
    if not len(boxes):
        return False
    centres, extents = (boxes[:, 3:] + boxes[:, :3]) / 2 - eye, (boxes[:, 3:] - boxes[:, :3]) / 2 + 0.5
    reach = centres @ planes[:, :3].T + extents @ np.abs(planes[:, :3]).T + planes[:, 3]
    return bool((reach >= 0).all(axis=1).any())
