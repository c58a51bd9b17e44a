"""The regions whose shadow casters have changed since the shadow maps were last updated."""

import numpy as np

from ecsworld.maths import WORLD_LIMIT, Array

_MAX_BOXES = 4096


class DirtyShadowRegions:
    """Boxes, as low x, y, z and high x, y, z."""

    def __init__(self) -> None:
        self._boxes: list[tuple[float, ...]] = []
        self._textures = 0

    def follow_textures(self, version: int) -> None:
        """Marks everything when the block textures change, since their holes shape shadows."""
        if version != self._textures:
            self._textures = version
            self.add_everything()

    def add_box(self, *box: float) -> None:
        self._boxes.append(box)
        if len(self._boxes) > _MAX_BOXES:
            self.add_boxes(self.take())

    def add_everything(self) -> None:
        self._boxes = [(-WORLD_LIMIT,) * 3 + (WORLD_LIMIT,) * 3]

    def add_boxes(self, boxes: Array) -> None:
        """A large number are merged into one box that holds them all."""
        if len(boxes) > _MAX_BOXES // 16:
            # numpy reduces a long row several times faster than a long column.
            sides = np.ascontiguousarray(boxes.T)
            self._boxes.append((*sides[:3].min(axis=1).tolist(), *sides[3:].max(axis=1).tolist()))
        else:
            for box in boxes.tolist():
                self.add_box(*box)

    def take(self) -> Array:
        boxes, self._boxes = self._boxes, []
        return np.array(boxes, float).reshape(-1, 6)


def touches(boxes: Array, eye: Array, planes: Array) -> bool:
    """Whether any box is inside all of the planes, which are relative to the eye."""
    if not len(boxes):
        return False
    centres, extents = (boxes[:, 3:] + boxes[:, :3]) / 2 - eye, (boxes[:, 3:] - boxes[:, :3]) / 2 + 0.5
    reach = centres @ planes[:, :3].T + extents @ np.abs(planes[:, :3]).T + planes[:, 3]
    return bool((reach >= 0).all(axis=1).any())
