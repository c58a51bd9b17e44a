"""The renderer's own data on each primitive: its batch, its passes and its material overrides."""

from dataclasses import dataclass

import numpy as np

from ecsworld.ecs.rows import Rows, column
from ecsworld.gltf.model import GltfMaterial
from ecsworld.maths import Array
from ecsworld.props.assets import ModelAsset
from ecsworld.props.table import EMPTY_BOX, PrimitiveTable
from ecsworld.render.props.kernels import OVERRIDES, update_moved


@dataclass(frozen=True, slots=True)
class Batch:
    """What the instances in one instanced draw have in common."""

    asset: ModelAsset
    geometry: int
    material_index: int
    material: GltfMaterial


class Batches(dict[int, Batch]):
    """By id. Ids are reused, so they stay small."""

    def __init__(self) -> None:
        super().__init__()
        self._ids: dict[ModelAsset, dict[tuple[int, int], int]] = {}
        self._free: list[int] = []

    def id_for(self, asset: ModelAsset, geometry: int, material: int) -> int:
        ids = self._ids.setdefault(asset, {})
        if (geometry, material) not in ids:
            batch_id = ids[geometry, material] = self._free.pop() if self._free else len(self)
            self[batch_id] = Batch(asset, geometry, material, asset.prepared.model.materials[material])
        return ids[geometry, material]

    def drop_unused(self) -> None:
        for asset in [asset for asset in self._ids if not asset.users]:
            for batch_id in self._ids.pop(asset).values():
                del self[batch_id]
                self._free.append(batch_id)


class PropInstances(Rows):
    """Extra columns for the PrimitiveTable: a primitive has the same row in both."""

    batch_ids = column(np.int32)
    passes = column(np.uint8)
    """The flags of the passes that draw it. 0 for a free row, a hidden primitive or a collision box."""
    overrides = column(np.float32, OVERRIDES)
    pose_texels = column(np.int32, 2)
    """Where its joints and its morph weights are in its model's palette; -1 for none."""
    ranks = column(np.int32)
    """Of two in one layer, the higher is drawn on top."""
    keys = column(np.int32)
    """The sort key: twice the batch id, plus one if it is mirrored."""
    layers = column(np.int32)
    """0, unless it is flat or a decal. Then a smaller one has a higher layer, so that a rug lies on a carpet."""
    last_boxes = column(np.float64, 6)
    """Its bounds at the last update. Shadows there are out of date once it moves."""
    _regions = column(np.float64, 6)

    def __init__(self, table: PrimitiveTable) -> None:
        super().__init__()
        self._table = table

    def take_restyled(self) -> Array:
        """Grows to the table's size. Returns the rows whose style is new or has changed, and clears their flags."""
        table = self._table
        while self.end < table.end:
            row = self.claim()
            self.last_boxes[row], table.restyled[row] = EMPTY_BOX, True
        rows = np.flatnonzero(table.restyled[: table.end])
        # A new style changes the sort key and the layer, as a move does.
        table.restyled[rows], table.moved[rows] = False, True
        return rows

    def update_moved(self) -> Array:
        """Updates the keys and layers of the rows that moved. Returns boxes that hold where casters were and are."""
        table = self._table
        count = update_moved(
            table.moved[: self.end], table.matrices, table.local_boxes, table.boxes, table.flipped,
            self.batch_ids, self.passes, self.keys, self.layers, self.last_boxes, self._regions,
        )  # fmt: skip
        return self._regions[:count]
