"""The renderer's own data on each primitive: its batch, its passes and its material overrides."""

from dataclasses import dataclass

import numpy as np

from ecsworld.ecs.pages import PAGE, flagged_pages, page_runs
from ecsworld.ecs.rows import Rows, column
from ecsworld.gltf.model import GltfMaterial
from ecsworld.gpu import gl
from ecsworld.gpu.row_texture import RowTexture
from ecsworld.maths import Array
from ecsworld.physics.matrices import TURNED
from ecsworld.props.assets import ModelAsset
from ecsworld.props.table import EMPTY_BOX, PrimitiveTable
from ecsworld.render.constants import INSTANCE_TEXELS
from ecsworld.render.programs import UNITS
from ecsworld.render.props.clusters import Clusters
from ecsworld.render.props.kernels import PAGE_SHIFT, update_places, update_turned

_MAX_REGIONS = 512


@dataclass(frozen=True, slots=True)
class Batch:
    """What the instances in one instanced draw have in common."""

    asset: ModelAsset
    geometry: int
    material_index: int
    material: GltfMaterial
    is_skinned: bool


class Batches(dict[int, Batch]):
    """By id. Ids are reused, so they stay small."""

    def __init__(self) -> None:
        super().__init__()
        self._ids: dict[ModelAsset, dict[tuple[int, int], int]] = {}
        self._free: list[int] = []
        self.added: set[int] = set()
        """The ids that have been given out since the horizon took them."""

    def id_for(self, asset: ModelAsset, geometry: int, material: int) -> int:
        ids = self._ids.setdefault(asset, {})
        if (geometry, material) not in ids:
            batch_id = ids[geometry, material] = self._free.pop() if self._free else len(self)
            is_skinned = asset.prepared.geometries[geometry].joints is not None
            self[batch_id] = Batch(asset, geometry, material, asset.prepared.model.materials[material], is_skinned)
            self.added.add(batch_id)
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
    records = column(np.float32, 4 * INSTANCE_TEXELS)
    """Its basis, pose and material overrides, as prop_instance.glsl reads them."""
    places = column(np.int32, 8)
    """Its origin, as a block and a fraction. That is exact wherever the eye is, so a still prop is uploaded once."""
    pose_texels = column(np.int32, 2)
    """Where its joints and its morph weights are in its model's palette; -1 for none."""
    ranks = column(np.int32)
    """Of two in one layer, the higher is drawn on top."""
    keys = column(np.int32)
    """The sort key: twice the batch id, plus one if it is mirrored."""
    layers = column(np.int32)
    """0, unless it is flat or a decal. Then a smaller one has a higher layer, so that a rug lies on a carpet."""
    last_boxes = column(np.float64, 6, fill=EMPTY_BOX)
    """Its bounds at the last update. Shadows there are out of date once it moves."""

    def __init__(self, table: PrimitiveTable) -> None:
        super().__init__()
        self._table = table
        self.used_passes = 0
        """The flags that any row has."""
        self.clusters = Clusters(table)
        self.moved_pages: set[int] = set()
        self.restyled_pages: set[int] = set()
        """The horizon takes both."""
        self._regions = np.zeros((_MAX_REGIONS, 6))
        self._changed_pages = np.zeros((2, 0), bool)
        """Of the records, and of the places."""

    def take_restyled(self) -> Array:
        """Grows to the table's size. Returns the rows whose style is new or has changed, and clears their flags."""
        table = self._table
        if self.end < table.end:
            self.reserve(len(table.live))
            table.restyled[self.claim_many(table.end - self.end)] = True
            self.clusters.claim_many(self.end - self.clusters.end)
            self._changed_pages = np.zeros((2, (self.end >> PAGE_SHIFT) + 1), bool)
        rows = table.restyled[: table.end].nonzero()[0]
        if len(rows):
            # A new style changes the sort key and the layer, as a turn does.
            table.restyled[rows], table.moved[rows] = False, TURNED
            self.restyled_pages.update(np.bincount(rows // PAGE).nonzero()[0].tolist())
        return rows

    def update_moved(self) -> Array:
        """Updates the rows that moved. Returns boxes that hold where casters were and are."""
        moved = self._table.moved[: self.end]
        runs = page_runs(flagged_pages(moved), self.end) if self.end > PAGE else [(0, self.end)]
        regions = [self._update_rows(*run) for run in runs]
        self.clusters.end_frame()
        return np.concatenate(regions) if regions else self._regions[:0]

    def upload(self, textures: "InstanceTextures") -> None:
        textures.records.update(self.records, self.end, self._changed_pages[0])
        textures.places.update(self.places, self.end, self._changed_pages[1])

    def _update_rows(self, first: int, end: int) -> Array:
        table, rows = self._table, slice(first, end)
        moved, passes, places = table.moved[rows], self.passes[rows], self.places[rows]
        record_pages, place_pages = (pages[first >> PAGE_SHIFT :] for pages in self._changed_pages)
        self.clusters.mark_moved(first, moved)
        if self.end > PAGE or np.count_nonzero(moved):
            self.moved_pages.update(range(first // PAGE, -(-end // PAGE)))
        update_turned(
            moved, table.bases[rows], table.local_boxes[rows], table.flipped[rows], self.batch_ids[rows], passes,
            self.ranks[rows], self.pose_texels[rows], self.keys[rows], self.layers[rows], self.records[rows],
            record_pages,
        )  # fmt: skip
        count = update_places(
            moved, table.origins[rows], table.boxes[rows], passes, places, places.view(np.float32), place_pages,
            self.last_boxes[rows], self._regions,
        )  # fmt: skip
        return self._regions[:count].copy()


class InstanceTextures:
    """The GPU's copies of the records and places. Every pass reads them, through its own list of rows."""

    def __init__(self) -> None:
        self.records = RowTexture(gl.GL_RGBA32F, 1 << PAGE_SHIFT)
        self.places = RowTexture(gl.GL_RGBA32I, 1 << PAGE_SHIFT)
        self.records.bind(UNITS["instances"])
        self.places.bind(UNITS["instance_places"])
