"""Prop mode's state and edits. Each edit changes the scene document, and the world is updated as for a reload."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.editor import prop_changes
from ecsworld.editor.markers import MARKER
from ecsworld.editor.picking import ViewRay
from ecsworld.editor.prop_changes import Changes, Editable
from ecsworld.errors import EcsworldError, printable
from ecsworld.live_reload.live_scene import LiveScene
from ecsworld.maths import Array, Vec3
from ecsworld.props import measuring
from ecsworld.scene.editing.document import SceneDocument
from ecsworld.scene.editing.merging import add_objects, remove_objects
from ecsworld.scene.editing.rewriting import set_value
from ecsworld.scene.entities.changes import update_object
from ecsworld.scene.entities.open_scene import OpenScene
from ecsworld.scene.entities.spawning import transform_of
from ecsworld.scene.spec import LightSpec, PropSpec
from ecsworld.scene_copies.copies import SceneCopies

NO_SCENE = "This world has no props yet. Drop a .glb or .gltf file on the window to add one."


@dataclass(slots=True)
class Drag:
    """A prop that is being dragged. The world previews the changes, and the document gets them when the drag ends."""

    distance: float
    changes: Changes = field(default_factory=dict)
    start: Array | None = None
    """For a table that is copied, its position when the drag began."""
    offset: Array = field(default_factory=lambda: np.zeros(3))
    """From that to the copy that is held."""


@dataclass(slots=True)
class EditorInputState:
    """What prop mode's controls remember from one tick to the next."""

    ray: ViewRay | None = None
    aimed: Entity | None = None
    repeat_at: float | None = None
    """While a nudge, turn or resize key is held, the time of its next repeat."""


class Editor:
    def __init__(self, world: World, live: LiveScene, opened: OpenScene, copies: SceneCopies) -> None:
        self._world = world
        self._live = live
        self._opened = opened
        self._copies = copies
        self.active = False
        self.selected: Entity | None = None
        """For a table that is copied, this is its anchor."""
        self._picked: Entity | None = None
        self._picked_at: Array = np.zeros(3)
        self.drag: Drag | None = None

    @property
    def document(self) -> SceneDocument:
        if self._live.document is None:
            raise EcsworldError(NO_SCENE)
        return self._live.document

    @property
    def spec(self) -> Editable | None:
        """The selected prop, as it is shown."""
        spec = None if self.selected is None else self._opened.specs.get(self.selected)
        return spec if not isinstance(spec, LightSpec) and self.selected and self._world.alive(self.selected) else None

    @property
    def shown(self) -> Entity | None:
        """What stands for the selection: of a table's copies, the one that was picked, or else the nearest to that."""
        group = None if self.selected is None else self._copies.groups.get(self.selected)
        if group is None:
            return self.selected
        if self._picked is None or not self._world.alive(self._picked) or group.row_of(self._picked) is None:
            self._picked = self._copies.nearest(group, self._picked_at)
        if self._picked is not None:
            self._picked_at = group.given["position"][group.row_of(self._picked)].copy()
        return self._picked or self.selected

    @property
    def carried(self) -> list[Entity]:
        """What moves with a drag."""
        return [] if self.selected is None else [self.selected, *self._copies.living(self.selected)]

    def select(self, entity: Entity) -> None:
        """A copy selects its table."""
        self.selected, self._picked = self._opened.anchor_of(entity), entity

    def move(self, offset: Vec3, continues: bool = False) -> None:
        """Along the world's axes. Raising or lowering a prop takes it off the ground, unless it is scattered."""
        self._change("move", lambda entity, spec: self._moved(entity, spec, offset, bool(offset.y)), continues)

    def turn(self, degrees: float, continues: bool = False) -> None:
        self._change("turn", lambda _, spec: prop_changes.turned(spec, degrees), continues)

    def resize(self, factor: float, continues: bool = False) -> None:
        self._change("resize", lambda _, spec: prop_changes.resized(spec, factor), continues)

    def start_drag(self, eye: Vec3) -> None:
        entity, spec = self._selection()
        self.drag = Drag(max(math.dist(measuring.world_matrix(self._world, entity)[:3, 3], eye), 2.0))
        if (group := self._copies.owners.get(entity)) is not None:
            self.drag.start = np.array(transform_of(spec).position)
            self.drag.offset = group.given["position"][group.row_of(entity)] - self.drag.start

    def drag_to(self, point: Vec3) -> None:
        """Stands the selected prop on a point."""

        def changes(entity: Entity, spec: Editable) -> Changes:
            origin = standing_origin(point, measuring.relative_bounds(self._world, entity))
            parent = measuring.parent_matrix(self._world, entity)
            local = np.linalg.pinv(parent[:3, :3]) @ (np.array(origin) - parent[:3, 3])
            local -= 0 if self.drag is None else self.drag.offset
            return prop_changes.moved_to(spec, Vec3(*local), unit=_parent_scale(parent))

        self._change("move", changes, False)

    def end_drag(self, keep: bool = True) -> None:
        drag, self.drag = self.drag, None
        if drag is None:
            return
        if drag.start is not None:
            self._preview_copies(np.zeros(3))
        try:
            if keep and self.spec is not None:
                self._write("move", self._selection()[1], drag.changes, False)
        finally:
            self._live.apply(again=True)

    def duplicate(self, side: Vec3) -> None:
        """The copy stands next to the selected prop, on that side, and is selected."""
        self.end_drag()
        (entity, spec), scene = self._selection(), self.document.scene
        width = abs(self._size_of(entity, spec) @ np.array(side))
        changes = self._moved(entity, spec, side * (math.ceil(width * 4 - 1e-6) / 4 + 0.25), False)
        self._add(f"copy of {prop_title(spec)}", list(prop_changes.copies_of(scene, spec, changes)))

    def add(self, table: dict[str, Any]) -> None:
        self.end_drag()
        self._add(f"adding {printable(table['name'])}", [("props", table)])

    def delete(self) -> str:
        self.end_drag(keep=False)
        spec, scene = self._selection()[1], self.document.scene
        self.document.edit(
            f"deleting {prop_title(spec)}", remove_objects(scene.text, prop_changes.with_descendants(scene, spec))
        )
        self._live.apply()
        return prop_title(spec)

    def command(self, action: Callable[[SceneDocument], str]) -> str:
        """Undoes, redoes or saves."""
        self.end_drag()
        try:
            return action(self.document)
        finally:
            self._live.apply()

    def _selection(self) -> tuple[Entity, Editable]:
        self._live.apply()
        if self.selected is None or (spec := self.spec) is None:
            raise EcsworldError("Aim at a prop first.")
        return self.shown or self.selected, spec

    def _change(self, verb: str, make: Callable[[Entity, Editable], Changes], continues: bool) -> None:
        entity, spec = self._selection()
        changes = make(entity, spec)
        if self.drag is None:
            self._write(verb, spec, changes, continues)
            self._live.apply()
            return
        # Levelling would move the ground under the crosshair, and a collider the player: either would move it again.
        shown = prop_changes.with_changes(spec, self.drag.changes | changes)
        if isinstance(shown, PropSpec) and not shown.copied:
            shown = replace(shown, level_ground=False, carve=False, collider="none")
        self.drag.changes |= changes
        if shown != spec:
            anchor = self._opened.anchor_of(entity)
            update_object(self._world, anchor, spec, shown)
            self._opened.specs[anchor] = shown
            if self.drag.start is not None and not (isinstance(spec, PropSpec) and (spec.level_ground or spec.carve)):
                self._preview_copies(np.array(transform_of(shown).position) - self.drag.start)

    def _preview_copies(self, offset: Array) -> None:
        if self.selected is not None and (group := self._copies.groups.get(self.selected)) is not None:
            self._copies.shift(group, np.arange(len(group.ids)), offset)

    def _size_of(self, entity: Entity, spec: Editable) -> Array:
        """Along the world's axes, with all its copies."""
        size = np.ptp(measuring.relative_bounds(self._world, entity) if isinstance(spec, PropSpec) else MARKER, axis=0)
        if spec.repeat is not None:
            span = np.subtract(spec.repeat.count, 1) * spec.repeat.step
            size += np.abs(measuring.parent_matrix(self._world, entity)[:3, :3]) @ np.abs(span)
        return np.asarray(size + (2 * spec.scatter.radius if spec.scatter else 0))

    def _write(self, verb: str, spec: Editable, changes: Changes, continues: bool) -> None:
        text = self.document.scene.text
        for name, value in changes.items():
            text = set_value(text, spec.key, name, value)
        self.document.edit(f"{verb} of {prop_title(spec)}", text, continues)

    def _add(self, label: str, tables: list[tuple[str, dict[str, Any]]]) -> None:
        scene, absent = self.document.scene, self._opened.removed.objects.values()
        tables = prop_changes.renamed_from_deleted([each for each in absent if each.has_data], tables, scene)
        self.document.edit(label, add_objects(scene, tables))
        self._live.apply()
        key = tables[0][0], sum(spec.key[0] == tables[0][0] for spec in scene.objects)
        self.selected = next((entity for entity, spec in self._opened.specs.items() if spec.key == key), None)

    def _moved(self, entity: Entity, spec: Editable, offset: Vec3, leaves_ground: bool) -> Changes:
        parent = measuring.parent_matrix(self._world, entity)
        # From where the file puts it, not from where a plugin may have taken it.
        if spec.copied:
            entity = next(iter(self._copies.living(self._opened.anchor_of(entity))), entity)
        height = measuring.world_matrix(self._world, entity)[1, 3]
        start = spec.position if len(spec.position) == 3 else (spec.position[0], height, spec.position[1])
        local = np.array(start) + np.linalg.pinv(parent[:3, :3]) @ np.array(offset)
        return prop_changes.moved_to(spec, Vec3(*local), leaves_ground and spec.scatter is None, _parent_scale(parent))


def standing_origin(point: Vec3, bounds: Array) -> Vec3:
    """Where the origin of a prop with this bounding box goes, for the prop to stand on a point."""
    low, high = bounds
    x, _, z = np.where((low <= 0) & (high >= 0), 0, (low + high) / 2)
    return Vec3(round(point.x - x, 1), point.y - low[1], round(point.z - z, 1))


def prop_title(spec: Editable) -> str:
    return printable(spec.name or (spec.model.name if isinstance(spec, PropSpec) else "entity"))


def _parent_scale(matrix: Array) -> float:
    return max(float(np.linalg.norm(matrix[:3, :3], axis=0).max()), 1.0)
