"""Sorts and draws the large props that reach beyond the chunks, with the shaders that draw them nearby."""

from itertools import pairwise

import numpy as np

from ecsworld.gpu.state import set_state
from ecsworld.maths import Array
from ecsworld.props.table import PrimitiveTable
from ecsworld.render.depth_bias import DepthBias, set_depth_bias
from ecsworld.render.props.instances import PropInstances
from ecsworld.render.props.kernels import BLENDED, SOLID
from ecsworld.render.props.light_volume import LightVolume
from ecsworld.render.props.prop_pass import ALL_HEIGHTS, Blending, PropPass
from ecsworld.render.props.queue import PropQueue, far_to_near_order
from ecsworld.render.sky.sky_pass import CLOUD_HEIGHT
from ecsworld.voxel.horizon.far_props import FADE_SHIFT, FADE_STEPS

SORTING_FRAMES = 16
"""While the same primitives are in view, their order is kept for this long."""
_ROW_BITS = (1 << FADE_SHIFT) - 1
_WHOLE, _FADING, _FADING_OVER_CLOUDS, _BLENDED = range(4)
"""The groups, in the order that they are listed."""


class FarProps(PropQueue):
    def __init__(self, table: PrimitiveTable, instances: PropInstances, prop_pass: PropPass, _: LightVolume) -> None:
        """The shaders need the light volume bound, though it does not light these."""
        super().__init__(table, instances)
        self._pass = prop_pass
        self._places: Array = np.zeros(0, np.int64)
        """Where in the last list each of the rows was."""
        self._runs: list[list[tuple[int, int, int]]] = []
        """By group."""
        self._sorted_for: object = None
        self._age = 0
        self._clouds = 0.0
        self._crosses_clouds = False

    def arrange(self, listed: Array, eye: Array, crosses_clouds: bool, at_once: bool) -> None:
        """listed is from list_far_props. crosses_clouds is whether any prop in view is higher than they are."""
        instances, rows = self._instances, listed & _ROW_BITS
        self._clouds, self._crosses_clouds = CLOUD_HEIGHT - eye.item(1), crosses_clouds
        passes, self._age = instances.passes.take(rows), self._age + 1
        what = [part.tobytes() for part in (rows, listed > _ROW_BITS, passes, instances.keys.take(rows))]
        if at_once or self._age >= SORTING_FRAMES or self._sorted_for != (what, self.has_some_over_clouds):
            self._sorted_for, self._age = (what, self.has_some_over_clouds), 0
            self._sort(listed, rows, passes, eye)
        self.texture.fill(listed.take(self._places))

    def _sort(self, listed: Array, rows: Array, passes: Array, eye: Array) -> None:
        instances, boxes = self._instances, self._table.boxes
        blended = (passes & BLENDED).nonzero()[0]
        if len(blended) > 1:
            blended = blended.take(far_to_near_order(boxes.take(rows.take(blended), axis=0), eye))
        solid = (passes & SOLID).nonzero()[0]
        solid_rows, fades = rows.take(solid), listed.take(solid) >> FADE_SHIFT
        groups = np.minimum(fades, _FADING)
        if self.has_some_over_clouds:
            groups[(fades > 0) & (boxes[solid_rows, 1] + boxes[solid_rows, 4] > 2 * CLOUD_HEIGHT)] = _FADING_OVER_CLOUDS
        # The faintest go last, since they hide what is drawn behind them later. So do decals, which then win a tie.
        keys, is_layered = instances.keys.take(solid_rows), np.minimum(instances.layers.take(solid_rows), 1)
        order = (((groups * 2 + is_layered).astype(np.int64) << 32 | keys) * (FADE_STEPS + 1) + fades).argsort()
        starts = [0, *np.bincount(groups, minlength=_BLENDED).cumsum().tolist(), len(solid) + len(blended)]
        self._places = np.concatenate([solid.take(order), blended])
        self.rows = rows.take(self._places)
        self._keys = instances.keys.take(self.rows)
        self._runs = [self.runs(first, end) for first, end in pairwise(starts)]

    @property
    def has_some_over_clouds(self) -> bool:
        """From above, what is seen through must wait for the clouds, which are drawn over the finished scene."""
        return self._crosses_clouds and self._clouds < 0

    def draw_in_picture(self) -> None:
        set_depth_bias(DepthBias.PROPS)
        self._draw(_WHOLE, writes_depth=True)
        self._draw(_FADING, writes_depth=True)
        if self._crosses_clouds and self._clouds >= 0:
            # Its depth is what puts the clouds in front of it.
            self._draw(_BLENDED, writes_depth=True, blending=Blending((self._clouds, ALL_HEIGHTS[1])))
        below = ALL_HEIGHTS[0], self._clouds if self._crosses_clouds else ALL_HEIGHTS[1]
        self._draw(_BLENDED, writes_depth=False, blending=Blending(below))

    def draw_over_clouds(self) -> None:
        set_depth_bias(DepthBias.DECALS)
        self._draw(_FADING_OVER_CLOUDS, writes_depth=True)
        self._draw(_BLENDED, writes_depth=False, blending=Blending((self._clouds, ALL_HEIGHTS[1])))

    def close(self) -> None:
        self.texture.delete()

    def _draw(self, group: int, writes_depth: bool, blending: Blending | None = None) -> None:
        if runs := self._runs[group]:
            set_state(depth="write" if writes_depth else "test", blend=None if group == _WHOLE else "over", cull=True)
            self._pass.draw(self, runs, blending)
