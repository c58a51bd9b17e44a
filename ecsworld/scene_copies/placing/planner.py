"""Works out where all of a scene's copies go. What an edit has not affected is reused from the plan before."""

import hashlib
from collections.abc import Generator, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from ecsworld.blocks.ids import BlockIds
from ecsworld.files.toml.scanner import KeyPath
from ecsworld.maths import Array
from ecsworld.props.fitting import carving_of, ground_under, pad_under
from ecsworld.props.models.prepared import PreparedModel
from ecsworld.scene.entities.start_view import start_position, start_target, steps_back, view_of
from ecsworld.scene.spec import ObjectSpec, PropSpec, Scene, scatter_of
from ecsworld.scene_blocks.structure_files import LoadedStructure
from ecsworld.scene_copies.placing import footprints
from ecsworld.scene_copies.placing.layouts import CopyLayout, at_places, in_rows
from ecsworld.scene_copies.placing.patterns import patterns_of, request_for
from ecsworld.scene_copies.placing.scattering import ScatterRequest, explain_shortfall, scatter
from ecsworld.scene_copies.placing.scene_land import SceneLand
from ecsworld.scene_copies.placing.site_rules import SiteRules
from ecsworld.voxel.terrain.base import Terrain

START_CLEARANCE = 1.5
"""Blocks around the player's start that scatter leaves free."""
_PLAYER_HEIGHT = 2.0
_MAX_ROOM_TRIANGLES = 500_000
"""Of one table. With more, a room is in the way as a whole, like any other prop."""
_PLACING_KEYS = (
    *("position", "rotation", "direction", "scale", "height", "height_range"),
    *("sink", "level_ground", "carve", "repeat"),
)


@dataclass(slots=True)
class CopyPlan:
    layouts: dict[KeyPath, CopyLayout] = field(default_factory=dict)
    """Of every table that is copied, and of some others."""
    shortfalls: dict[KeyPath, str] = field(default_factory=dict)
    """For each scatter whose count does not fit, what to tell the user."""


@dataclass(slots=True)
class _Scattered:
    layout: CopyLayout
    footprints: Array
    shortfall: str


def models_needed(scene: Scene) -> set[Path]:
    return {spec.model for spec in _tables_needed(scene) if isinstance(spec, PropSpec)}


def _tables_needed(scene: Scene) -> list[ObjectSpec]:
    """Those that are copied, and those that decide where copies go. Parents come first."""
    if not any(spec.copied for spec in scene.objects):
        return []
    scatters = any(map(scatter_of, scene.objects))
    wanted = (it for it in scene.objects if it.copied or _shapes_land(it) or (scatters and isinstance(it, PropSpec)))
    return _with_ancestors(scene.objects, wanted)


def _shapes_land(spec: ObjectSpec) -> bool:
    return isinstance(spec, PropSpec) and (spec.level_ground or spec.carve)


def _with_ancestors(among: Iterable[ObjectSpec], wanted: Iterable[ObjectSpec]) -> list[ObjectSpec]:
    keys, parents, found = {spec.key for spec in wanted}, set[str | None](), []
    for spec in reversed(list(among)):
        if spec.key in keys or (spec.name is not None and spec.name in parents):
            found.append(spec)
            parents.add(spec.parent)
    return found[::-1]


class CopyPlanner:
    """For one terrain and seed."""

    def __init__(self, terrain: Terrain, blocks: BlockIds, seed: int) -> None:
        self.land = SceneLand(terrain, blocks)
        self._seed = seed
        self._in_rows: dict[Hashable, CopyLayout] = {}
        self._scattered: dict[Hashable, _Scattered] = {}
        self._used: set[Hashable] = set()
        self._models: Mapping[Path, PreparedModel] = {}

    def plan(
        self,
        scene: Scene,
        models: Mapping[Path, PreparedModel],
        files: Mapping[Path, LoadedStructure] | None,
        whole: bool = False,
    ) -> Generator[None, None, CopyPlan]:
        """models has those of models_needed, and files the scene's structures. whole places every table, and needs
        every model. It yields often.
        """
        self._models, self._used, plan = models, set(), CopyPlan()
        tables, roots = scene.objects if whole else _tables_needed(scene), dict[str | None, ObjectSpec]()
        families: dict[KeyPath | None, list[ObjectSpec]] = {None: []}
        for spec in tables:
            root = roots[spec.name] = spec if spec.parent is None else roots[spec.parent]
            families.setdefault(root.key if scatter_of(root) else None, []).append(spec)
        fixed = families.pop(None)
        yield from self._shape_land(scene, files, _with_ancestors(fixed, filter(_shapes_land, fixed)))
        plan.layouts = yield from self._lay_out(fixed, {})
        if families:
            yield from self._scatter_all(scene, fixed, list(families.values()), plan)
        self._in_rows = {key: it for key, it in self._in_rows.items() if key in self._used}
        self._scattered = {key: it for key, it in self._scattered.items() if key in self._used}
        return plan

    def _model_of(self, spec: ObjectSpec) -> PreparedModel | None:
        return self._models[spec.model] if isinstance(spec, PropSpec) else None

    def _shape_land(
        self, scene: Scene, files: Mapping[Path, LoadedStructure] | None, tables: list[ObjectSpec]
    ) -> Iterator[None]:
        self.land.lay(scene, files)
        # The second time, props and structures stand on the pads of those that come after them.
        for _ in range(2):
            layouts = yield from self._lay_out(tables, {})
            shapers = [
                (spec, self._models[spec.model], matrix)
                for spec in tables
                if isinstance(spec, PropSpec)
                for matrix in layouts[spec.key].matrices()
            ]
            pads = [pad_under(model, matrix, spec.sink) for spec, model, matrix in shapers if spec.level_ground]
            if not self.land.level({pad: pad for pad in pads}):
                break
            self.land.lay(scene, files)
        boxes = [carving_of(model, at, spec.later_tables) for spec, model, at in shapers if spec.carve and model.parts]
        self.land.carve({box: box for box in boxes})

    def _lay_out(
        self, tables: list[ObjectSpec], named: dict[str | None, CopyLayout]
    ) -> Generator[None, None, dict[KeyPath, CopyLayout]]:
        layouts = {}
        for spec in tables:
            parent, model = None if spec.parent is None else named[spec.parent], self._model_of(spec)
            key = _placing_keys(spec), model, parent, len(spec.position) == 2 and self.land.version
            if key not in self._in_rows:
                self._in_rows[key] = yield from in_rows(spec, model, parent, self.land)
                yield
            self._used.add(key)
            layouts[spec.key] = named[spec.name] = self._in_rows[key]
        return layouts

    def _scatter_all(
        self, scene: Scene, fixed: list[ObjectSpec], families: list[list[ObjectSpec]], plan: CopyPlan
    ) -> Iterator[None]:
        patterns, requests = patterns_of(scene.objects, self._seed), []
        for root, *children in families:
            if (wanted := scatter_of(root)) is not None:
                family = [(spec, self._model_of(spec)) for spec in (root, *children)]
                requests.append(
                    ((yield from request_for(family, wanted, patterns[root.key], self.land)), root, children)
                )
        obstacles, rooms = [self._start_footprints(scene, plan)], []
        for spec in fixed:
            if (model := self._model_of(spec)) is not None and model.parts:
                layout = plan.layouts[spec.key]
                if isinstance(spec, PropSpec) and spec.carve:
                    rooms.append((model, layout))
                else:
                    obstacles.append(_footprints_of(model, layout))
                yield
        rooms_from = cache(lambda inside: [_footprints_of(*room, inside) for room in rooms])
        # The largest go first, since they are the hardest to fit. The order in the file must not matter.
        for request, root, children in sorted(requests, key=lambda it: (-it[0].footprint, it[0].pattern)):
            taken = np.concatenate([*obstacles, *rooms_from(len(root.position) == 3)])
            found = yield from self._scatter(root, request, taken)
            obstacles.append(found.footprints)
            plan.layouts[root.key] = found.layout
            plan.layouts |= yield from self._lay_out(children, {root.name: found.layout})
            if found.shortfall:
                plan.shortfalls[root.key] = found.shortfall

    def _scatter(self, spec: ObjectSpec, request: ScatterRequest, taken: Array) -> Generator[None, None, _Scattered]:
        below, model = spec.position[1] if len(spec.position) == 3 else None, self._model_of(spec)
        boxes = self.land.landscape.overlay.structure_boxes() + np.array([[0.0], [1.0]])
        if below is not None:
            # A scatter whose position is inside a structure is meant to fill it.
            boxes = boxes[~((boxes[:, 0] <= spec.position) & (boxes[:, 1] >= spec.position)).all(axis=1)]
        taken, widest = np.concatenate([taken, footprints.of_boxes(boxes)]), request.footprint * max(request.sizes)
        distances = np.hypot(taken["x"] - request.x, taken["z"] - request.z) - footprints.reach_of(taken)
        taken = taken[distances <= request.radius + widest]
        key = _placing_keys(spec), model, request, self.land.version, hashlib.sha256(taken.tobytes()).digest()
        if key not in self._scattered:
            on = wanted.on if (wanted := scatter_of(spec)) else ()
            walls = yield from self.land.walls.near(request.x, request.z, request.radius + widest)
            rules = SiteRules(self.land, below, on, request.radius, taken, footprints.of_boxes(walls), widest)
            places = yield from scatter(request, rules)
            fitted = len(places.x)
            shortfall = (yield from explain_shortfall(request, rules, fitted)) if fitted < request.count else ""
            tops = places.ground + request.height * places.sizes
            covered = footprints.circles(places.x, places.z, request.footprint * places.sizes, places.ground, tops)
            covered["grounded"] = below is None
            layout = yield from at_places(spec, model, request, places, self.land)
            self._scattered[key] = _Scattered(layout, covered if request.footprint else covered[:0], shortfall)
        self._used.add(key)
        return self._scattered[key]

    def _start_footprints(self, scene: Scene, plan: CopyPlan) -> Array:
        start = start_position(scene)[0] or self.land.landscape.terrain.spawn().position[::2]
        spots = [(start[0], start[-1])]
        for spec in start_target(scene)[-1:] if steps_back(scene) else ():
            if not spec.copied and (model := self._model_of(spec)) is not None:
                layout = plan.layouts[spec.key]
                middle, distance = view_of(model, layout.bases[0], layout.origins[0])
                spots.append((middle.x, middle.z + distance))
        feet = start[1] if len(start) == 3 else ground_under(self.land.landscape, *spots[0], levels_ground=False)
        x, z = np.array(spots).T
        made = footprints.circles(x, z, START_CLEARANCE, feet - 1, feet + _PLAYER_HEIGHT)
        made["grounded"] = len(start) == 2
        return made


def _footprints_of(model: PreparedModel, layout: CopyLayout, inside: bool = False) -> Array:
    if inside and (triangles := model.rigid_triangles(_MAX_ROOM_TRIANGLES // max(len(layout), 1))) is not None:
        return footprints.of_rooms(triangles, layout.bases, layout.origins)
    made = footprints.of_models(model.bounds, layout.bases, layout.origins)
    made["grounded"] = layout.grounded
    return made


def _placing_keys(spec: ObjectSpec) -> Hashable:
    return tuple(getattr(spec, key, None) for key in _PLACING_KEYS)
