"""Keeps a shadow map for each lamp that is in use or soon may be, and redraws the faces that are out of date."""

import math

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.maths import Array
from ecsworld.render.graphics import QualityLevel
from ecsworld.render.lamps import Lamps
from ecsworld.render.shadows.dirty_regions import LampChanges
from ecsworld.render.shadows.lamp_atlas import FACES, LampAtlas, MapView
from ecsworld.render.shadows.lamp_casters import clear_of_blocks, find_casters

MAX_REACH = 128.0
"""Blocks from a lamp, beyond which nothing shades it."""
MAX_DRIFT = 1.0
"""How far a lamp may be shown from where its map was drawn. The map reaches that much further than the lamp."""
NEAREST = 3
"""So many lamps follow what moves at the quality level's full rate, if the eye is near them."""
NEAR_RANGES = 2.0
"""Near is within so many times a lamp's range."""
LATER_FRAMES, SPARE_FRAMES = 20, 60
"""How long the other lamps in use wait between two updates for props that move, and those that are not in use."""
MOVING_FRAMES = 6
"""How long one of the other lamps waits while it moves. Its light is shown ahead of its map meanwhile."""
URGENT_FACES = 24
"""A frame's budget for one-off changes. The quality level has that for what keeps moving."""
RESTED_FRAMES = 45
"""A change to a map that has been left alone so long counts as a one-off."""
JUMP = 4.0
"""So does a lamp's move of so many blocks."""
_STILL = 1e-6
_SEARCH_COST = 1
"""Finding a lamp's props counts as drawing this many faces."""


class _Maps:
    """A row for each layer of the atlas."""

    def __init__(self, count: int) -> None:
        self.layer_of: dict[Entity, int] = {}
        """The lamp that was wanted longest ago comes first."""
        self.views: list[MapView | None] = [None] * count
        self.positions = np.zeros((count, 3))
        """Where the lamp was when its map was drawn."""
        self.origins = np.zeros((count, 3))
        self.reaches = np.zeros(count)
        """0 until it is drawn."""
        self.stale = np.zeros((count, FACES), bool)
        """The faces in which blocks have changed."""
        self.suspect = np.zeros(count, bool)
        """Whether props in its reach may have changed."""
        self.urgent = np.zeros(count, bool)
        self.updated = np.zeros(count, np.int64)
        """The frame."""

    def assign(self, entities: list[Entity]) -> Array:
        """Returns their layers. A lamp that has none takes that of the lamp that was wanted longest ago."""
        layer_of = self.layer_of
        layer_of.update({entity: layer_of.pop(entity) for entity in entities if entity in layer_of})
        for entity in entities:
            if entity not in layer_of:
                layer = len(layer_of) if len(layer_of) < len(self.views) else layer_of.pop(next(iter(layer_of)))
                layer_of[entity], self.views[layer], self.reaches[layer] = layer, None, 0.0
        return np.array([layer_of[entity] for entity in entities], np.int64)

    def reached_by(self, boxes: Array) -> Array:
        """For each map, whether each box is in its reach."""
        origins = self.origins[:, None]
        gaps = np.maximum(np.maximum(boxes[:, :3] - origins, origins - boxes[:, 3:]), 0)
        reached: Array = np.square(gaps).sum(axis=2) < np.square(self.reaches[:, None])
        return reached


class LampShadows:
    def __init__(self, world: World) -> None:
        self._world = world
        self.atlas: LampAtlas | None = None
        """Made for the first lamp."""
        self._level: QualityLevel | None = None
        self._maps = _Maps(0)
        self._entities: list[Entity] = []
        self._layers: Array = np.zeros(0, np.int64)
        """Those of the ranked lamps."""
        self._frame = 0

    def placed(self, positions: Array) -> tuple[Array, Array, Array]:
        """For the first of the ranked lamps: where each shines from, its map's origin, and its layer, or -1.

        A lamp that has left its map far behind is held back, or it would light the room that it was in.
        """
        maps, layers = self._maps, self._layers[: len(positions)]
        origins, drawn_at = maps.origins[layers], maps.positions[layers]
        drifts = np.linalg.norm(positions - drawn_at, axis=1, keepdims=True)
        shown = drawn_at + (positions - drawn_at) * (MAX_DRIFT / np.maximum(drifts, MAX_DRIFT))
        return shown, origins, np.where(maps.reaches[layers] > 0, layers, -1)

    def follow(self, level: QualityLevel, lamps: Lamps, changes: LampChanges) -> None:
        """Gives each ranked lamp a layer, and notes which maps the changes touch."""
        if self.atlas is None or level != self._level:
            if self.atlas is not None:
                self.atlas.delete()
            self.atlas = LampAtlas(self._world, level.lamp_map_size, level.lamp_maps)
            self._level, self._maps, self._entities = level, _Maps(level.lamp_maps), []
            self._layers = self._layers[:0]
        maps = self._maps
        if (entities := lamps.entities[lamps.ranked].tolist()) != self._entities:
            self._entities, self._layers = entities, maps.assign(entities)
        if len(changes.props):
            maps.suspect |= maps.reached_by(changes.props).any(axis=1)
        maps.urgent |= changes.new_model
        if len(changes.blocks):
            reached = maps.reached_by(changes.blocks)
            for layer in np.flatnonzero(reached.any(axis=1)).tolist():
                touched = self.atlas.faces_touched(changes.blocks[reached[layer]], maps.origins[layer])
                maps.stale[layer] |= touched.any(axis=0)
                maps.urgent[layer] = True

    def redraw(self, level: QualityLevel, lamps: Lamps, eye: Array, everything: bool) -> int:
        """Updates the maps that most need it, within a frame's budget. Returns how many faces it drew."""
        self._frame += 1
        maps, layers = self._maps, self._layers
        reaches = np.minimum(lamps.ranges[lamps.ranked], MAX_REACH)
        drifts = np.abs(lamps.positions - maps.positions[layers]).max(axis=1)
        moved = (drifts > _STILL) | (reaches > maps.reaches[layers] - MAX_DRIFT / 2)
        due = np.flatnonzero(moved | maps.suspect[layers] | maps.urgent[layers])
        if not len(due):
            return 0
        frames, in_use = self._frame - maps.updated[layers[due]], due < level.lamps
        near = (due < NEAREST) & (np.linalg.norm(lamps.positions[due] - eye, axis=1) < NEAR_RANGES * reaches[due])
        waits = np.where(
            near, np.where(moved[due], 1, level.lamp_wait), np.where(moved[due], MOVING_FRAMES, LATER_FRAMES)
        )
        waited = frames / np.where(in_use, waits, SPARE_FRAMES)
        new = maps.reaches[layers[due]] == 0
        urgent = in_use & (new | maps.urgent[layers[due]] | (frames > RESTED_FRAMES) | (drifts[due] > JUMP))
        spent = drawn = 0
        for place in np.lexsort((-waited, ~urgent)).tolist():
            budget = URGENT_FACES if urgent[place] else level.lamp_faces * (waited[place] >= 1 or new[place])
            if spent < (math.inf if everything else budget):
                rank = due.item(place)
                faces = self._update(level, rank, lamps.positions[rank], reaches.item(rank), moved.item(rank))
                spent, drawn = spent + max(faces, _SEARCH_COST), drawn + faces
        return drawn

    def _update(self, level: QualityLevel, rank: int, position: Array, reach: float, moved: bool) -> int:
        assert self.atlas is not None
        maps, layer, old = self._maps, self._layers.item(rank), self._maps.views[self._layers.item(rank)]
        origin, reach = (old.origin, old.reach) if old and not moved else (position.copy(), reach + MAX_DRIFT)
        if moved or maps.stale[layer].any():
            origin = clear_of_blocks(self._world, position.copy())
            moved = moved or (origin != maps.origins[layer]).any()
        props = find_casters(self._world, self._entities[rank], origin, reach, level.small_lamp_casters)
        stale = maps.stale[layer] | moved
        if old and not moved:
            changed = np.concatenate([props.missing_from(old.props), old.props.missing_from(props)])
            stale |= self.atlas.faces_touched(changed, origin).any(axis=0)
        view = maps.views[layer] = MapView(origin, reach, props)
        maps.positions[layer], maps.origins[layer], maps.reaches[layer] = position, origin, reach
        maps.stale[layer] = maps.suspect[layer] = maps.urgent[layer] = False
        maps.updated[layer] = self._frame
        if faces := np.flatnonzero(stale).tolist():
            self.atlas.draw(layer, view, faces)
        return len(faces)
