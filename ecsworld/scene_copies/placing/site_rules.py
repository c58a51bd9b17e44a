"""Where a scattered copy may stand: the ground that it keeps off, and the things in its way."""

import math
from collections.abc import Generator

import numpy as np

from ecsworld.maths import Array
from ecsworld.scene_copies.placing.footprints import FootprintGrid
from ecsworld.scene_copies.placing.scene_land import SceneLand
from ecsworld.voxel.terrain.ground_sampler import NO_FLOOR, Sites, codes_of
from ecsworld.voxel.terrain.ground_survey import CLEAR, STEEP, TRUNK, WET

OTHER_BLOCK, CRAMPED, OCCUPIED = range(NO_FLOOR + 1, NO_FLOOR + 4)
CAUSES = {
    WET: "is water, ice or lava",
    STEEP: "is steep or beside a wall",
    TRUNK: "is beside a trunk",
    NO_FLOOR: "has nothing to stand on",
    OTHER_BLOCK: "is not {on}",
    CRAMPED: "is too cramped",
    OCCUPIED: "is taken by props, structures or the player's start",
}
SURVEY_RADIUS = 128
"""A wider scatter reads the default terrain without generating it."""
_FROM_ORES = "stone", "gravel", "coal_ore", "copper_ore", "iron_ore"
_TOUCH = 0.01
_KERB = 0.25
"""A box that rises no higher above a copy's ground, such as a carpet, is no wall."""
_FLOOR_SLACK = 0.5
"""A flat prop whose top is no further above the scatter's height is a floor."""
_FLATNESS = 0.5
"""A floor is no thicker than this times its shorter side."""
_RIM = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (0.7, 0.7), (0.7, -0.7), (-0.7, 0.7), (-0.7, -0.7)])


class SiteRules:
    def __init__(
        self,
        land: SceneLand,
        below: float | None,
        on: tuple[str, ...],
        radius: float,
        obstacles: Array,
        walls: Array,
        widest: float,
    ) -> None:
        """below is the scatter's height, if it has one, and widest the largest radius of its copies."""
        self._land, self._below, self.on = land, below, on
        self._floats = any(it.type.shape == "liquid" and it.type.name in on for it in land.landscape.states)
        self._surveys = radius > SURVEY_RADIUS and "ice" not in on and not self._floats
        self._walls = FootprintGrid(walls, widest)
        self._sampler, self._changed = land.sampler(below), codes_of(land.landscape.shaped_chunks())
        obstacles, is_floor = obstacles.copy(), np.zeros(len(obstacles), bool)
        if below is None:
            # On a slope, part of a grounded prop is buried and part is in the air.
            obstacles["bottom"][obstacles["grounded"]], obstacles["top"][obstacles["grounded"]] = -math.inf, math.inf
        elif not on:
            shorter = 2 * np.minimum(obstacles["half_length"], obstacles["half_width"])
            flat = (obstacles["top"] - obstacles["bottom"] <= _FLATNESS * shorter) & (shorter > 0)
            is_floor = flat & (obstacles["top"] <= below + _FLOOR_SLACK)
        self._floors, self._obstacles = (
            FootprintGrid(obstacles[is_floor], 0),
            FootprintGrid(obstacles[~is_floor], widest),
        )

    def judge(self, x: Array, z: Array, radii: Array, heights: Array) -> Generator[None, None, tuple[Array, Array]]:
        """For each point: CLEAR or one of the CAUSES, and the height of its ground."""
        state, ground, block, ceiling = yield from self._sites(_whole(x), _whole(z))
        ids, kind = np.unique(block, return_inverse=True)
        names = [self._land.landscape.states[each].type.name for each in ids.tolist()]
        named = np.array([name in self.on for name in names], bool)[kind]
        if self._floats:
            afloat = np.flatnonzero((state == WET) & named)
            rim = yield from self._rims(x[afloat], z[afloat], radii[afloat])
            state[afloat] = np.where((rim["top"] <= ground[afloat, None] + _TOUCH).all(axis=1), CLEAR, CRAMPED)
        if self.on:
            state[(state == CLEAR) & ~named] = OTHER_BLOCK
        else:
            state[(state == CLEAR) & np.array([name == "ice" for name in names], bool)[kind]] = WET
        if self._below is not None:
            points, rows = self._floors.touching(x, z, np.zeros(len(x)))
            ground[points] = np.nan_to_num(ground[points])
            np.maximum.at(ground, points, self._floors.footprints["top"][rows])
            rim = yield from self._rims(x, z, radii)
            cramped = np.isnan(rim["top"]).any(axis=1) | (ground + heights > ceiling + _TOUCH)
            state[(state == CLEAR) & cramped] = CRAMPED
        points, rows = self._walls.touching(x, z, radii)
        near, heads = self._walls.footprints[rows], ground[points] + np.maximum(heights[points], _KERB)
        level = (near["top"] > ground[points] + _KERB) & (near["bottom"] < heads - _TOUCH)
        state[points[level & (state[points] == CLEAR)]] = STEEP
        points, rows = self._obstacles.touching(x, z, radii)
        near = self._obstacles.footprints[rows]
        level = (near["top"] > ground[points] - _TOUCH) & (near["bottom"] < ground[points] + heights[points] + _TOUCH)
        state[points[level & (state[points] == CLEAR)]] = OCCUPIED
        return state, ground

    def describe(self, cause: int) -> str:
        if cause == NO_FLOOR and self._below is not None:
            return f"is solid at y = {self._below:g} or has no floor below that"
        return CAUSES[cause].format(on=" or ".join(self.on))

    def _rims(self, x: Array, z: Array, radii: Array) -> Generator[None, None, Array]:
        rim_x, rim_z = x[:, None] + radii[:, None] * _RIM[:, 0], z[:, None] + radii[:, None] * _RIM[:, 1]
        return self._sampler.pillars(_whole(rim_x), _whole(rim_z))

    def _sites(self, x: Array, z: Array) -> Generator[None, None, Sites]:
        if not self._surveys:
            return self._sampler.sites(x, z)
        states = self._land.landscape.states if any(name in self.on for name in _FROM_ORES) else ()
        doubtful = [number for number, state in enumerate(states) if state.type.name == "stone"]
        return self._sampler.surveyed_sites(x, z, self._changed, doubtful)


def _whole(values: Array) -> Array:
    return np.asarray(np.floor(values).astype(np.int64))
