"""Puts saved entities, components and resources into the running game."""

from collections.abc import Callable, Iterable
from typing import Any

from ecsworld.components import Parent, Prop, Transform
from ecsworld.core.faults import Faults
from ecsworld.core.plugin_registry import PluginRegistry
from ecsworld.core.stash import EntityStash
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.timers import DelayedEvent
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.saves.entities.array_loading import array_loader
from ecsworld.saves.entities.built_ins import BUILT_INS, POSE_RECORDS
from ecsworld.saves.entities.change_tracking import UNKNOWN, ChangeTracker
from ecsworld.saves.entities.copy_keys import COPY
from ecsworld.saves.entities.delayed_events import DELAYED_EVENT, decode_timer, event_class
from ecsworld.saves.entities.hook_children import HOOK_CHILD, adopt_hook_children, hook_parent
from ecsworld.saves.entities.keys import EntityKeys, is_spawned_key
from ecsworld.saves.entities.model_paths import ModelPaths
from ecsworld.saves.entities.recorder import Recorder
from ecsworld.saves.entities.records import WORLD, Records, error_reporter
from ecsworld.saves.entities.scene_diff import CHANGES, UNFITTED, without_scene_edits
from ecsworld.saves.entities.scene_keys import as_json, is_scene_key
from ecsworld.scene.entities.changes import fields_the_scene_wins
from ecsworld.scene.entities.moved_props import stop_fitting
from ecsworld.serialization.decoding import Decoder, assign
from ecsworld.serialization.fingerprints import fingerprint_of
from ecsworld.serialization.kept_fields import KeptFields
from ecsworld.serialization.type_hints import init_parameters, saved_fields
from ecsworld.serialization.value_types import SCALARS, Fields


class Restorer:
    """It adds what it restores to a tracker. A record that no tracker holds is never deleted for being absent."""

    def __init__(
        self, world: World, records: Records, entity_keys: EntityKeys, recorder: Recorder, paths: ModelPaths
    ) -> None:
        self._world = world
        self._records = records
        self._entity_keys = entity_keys
        self._recorder = recorder
        self._paths = paths
        self._internals = world.resource(PluginRegistry).internals
        self._kept = world.resource(KeptFields)
        self._advise = world.resource(Faults).show_warning
        self._hook_children = world.resource(EntityStash).hook_children
        self._started = False
        self._waiting: dict[str, list[str]] = {}
        """By the key of a scene's prop that is absent, the keys of its saved descendants."""
        self._waiting_for_copies: dict[str, list[str]] = {}
        """The same for a copy. Those have no entities yet."""
        self._restored_resources: set[str] = set()
        """The names that have been restored in this run."""
        self._initial_values: dict[str, dict[str, object]] = {}
        """The scalar values that each resource had after its plugin's first setup."""

    def restore_all(self) -> None:
        world, entity_keys = self._world, self._entity_keys
        self._records.unloaded = {(key, name) for key, rows in self._records.of.items() for name in rows}
        entity_keys.sync_scene()
        copies = entity_keys.bind_saved_copies()
        keys, spawned = [], sorted(filter(is_spawned_key, self._records.of), key=lambda key: (len(key), key))
        adopted = adopt_hook_children(world, self._records, entity_keys, spawned)
        for key in spawned:
            top = entity_keys.entities.get(root := self._root_of(key), Entity(-1))
            if key in adopted:
                keys.append(key)
            elif is_spawned_key(root) or world.alive(top):
                keys.append(key)
                entity_keys.bind(world.spawn(), key)
            elif root.startswith(COPY):
                self._waiting_for_copies.setdefault(root, []).append(key)
            elif (absent := entity_keys.scene.removed.objects.get(top)) is not None:
                self._waiting.setdefault(root, []).append(key)
                entity_keys.bind(world.resource(EntityStash).reserve(absent.bundle), key)
        self._restore_built_ins([*(entity_keys.keys[entity] for entity in (*entity_keys.specs, *copies)), *keys])
        self.restore_registered()
        self._started = True
        # Only now, so that their children are forgotten with them.
        entity_keys.scene.removed.forget_oldest(world.resource(EntityStash))

    def restore_late(self, entity: Entity) -> None:
        """Restores an entity that has come back, or a component that the scene gives it again."""
        entity_keys = self._entity_keys
        if (key := entity_keys.keys.get(entity)) is None or not self._world.alive(entity):
            return
        keys = [key, *self._waiting.pop(key, ())]
        for child in keys[1:]:
            self._internals.store.revive(entity_keys.entities[child])
        keys += (later := self._waiting_for_copies.pop(key, []))
        adopted = adopt_hook_children(self._world, self._records, entity_keys, keys[1:])
        for each in later:
            if each not in adopted:
                entity_keys.spawn_late(each)
        self._restore_built_ins(keys)
        for each in keys:
            self.restore_components([each], self._unloaded(each))

    def restore_registered(self) -> None:
        """Restores the classes registered since the last call. Their hooks find the built-in components in place."""
        recorder = self._recorder
        recorder.sync_trackers()
        components, resources = set(recorder.registered), set(recorder.resources)
        recorder.sync_trackers(add_new=True)
        new = {name: tracker for name, tracker in recorder.registered.items() if name not in components}
        new_resources = {name: tracker for name, tracker in recorder.resources.items() if name not in resources}
        self._restore_resources(new_resources)
        self.restore_components(list(self._entity_keys.entities) if new else (), new)
        # Again, or a hook that counts what is added would count it twice.
        self._restore_resources(new_resources)
        self._restored_resources.update(new_resources)
        self.restore_timers()

    def restore_timers(self) -> None:
        """Restores the delayed events that now have a handler. The others wait in the file for their plugins."""
        keys = [
            key for key, name in self._records.unloaded if name == DELAYED_EVENT and key in self._entity_keys.entities
        ]
        self.restore_components(keys, {DELAYED_EVENT: self._recorder.registered[DELAYED_EVENT]})

    def restore_components(self, keys: Iterable[str], trackers: dict[str, ChangeTracker]) -> None:
        loaders = self._loaders_for(trackers)
        with self._hook_children.restoring(self._load_child):
            for key in keys:
                for name in filter(self._records.of.get(key, {}).__contains__, trackers):
                    self._restore_component(key, name, trackers[name], loaders.get(name))

    def _unloaded(self, key: str) -> dict[str, ChangeTracker]:
        return {name: it for name, it in self._recorder.registered.items() if (key, name) in self._records.unloaded}

    def _load_child(self, child: Entity) -> None:
        """A hook is about to be given it."""
        if (key := self._entity_keys.keys.get(child)) is not None:
            for name, tracker in self._unloaded(key).items():
                self._restore_component(key, name, tracker, None)

    def _loaders_for(self, trackers: dict[str, ChangeTracker]) -> dict[str, Callable[[int], Any] | None]:
        """Only at the start: checking whole arrays would be slow for each entity that comes back later."""
        if self._started:
            return {}
        arrays, resolve = self._records.arrays, self._entity_keys.resolve
        return {name: array_loader(trackers[name].kind, arrays[name], resolve) for name in trackers.keys() & arrays}

    def _restore_built_ins(self, keys: list[str]) -> None:
        keys = [key for key in keys if key in self._records.of]
        for key in keys:
            self._recorder.mark_dirty(self._entity_keys.entities[key])
        loaders = self._loaders_for(self._recorder.built_in)
        # Before any hook looks for the children that it has made.
        for key in (key for key in keys if len(hook_parent(self._records, key) or ()) == 1):
            for name in (HOOK_CHILD, "Parent"):
                if (key, name) in self._records.unloaded:
                    self._restore_component(key, name, self._recorder.built_in[name], None)
        # Parents last: one may be a node of another's model.
        with self._hook_children.restoring(self._load_child):
            for names in ([name for name in BUILT_INS if name != "Parent"], ["Parent"]):
                for key in keys:
                    for name in filter(self._records.of.get(key, {}).__contains__, names):
                        if (key, name) in self._records.unloaded and not self._lacks_parent(key, name):
                            self._restore_component(key, name, self._recorder.built_in[name], loaders.get(name))

    def _lacks_parent(self, key: str, name: str) -> bool:
        """A scene's prop stays where its table puts it, while the parent that the game gave it is absent."""
        if not is_scene_key(key) or name not in POSE_RECORDS or (parent := self._parent_of(key)) is None:
            return False
        return not self._world.alive(self._entity_keys.entities.get(parent, Entity(-1)))

    def _parent_of(self, key: str) -> str | None:
        link = (self._records.get(key, "Parent") or {}).get("entity")
        return str(link.get("$entity")) if isinstance(link, dict) else None

    def _root_of(self, key: str) -> str:
        """The first of its ancestors that the save does not own, or else the last that it does."""
        seen = set()
        while is_spawned_key(key) and key not in seen:
            seen.add(key)
            parent = (self._records.get(key, "Parent") or {}).get("entity")
            if not isinstance(parent, dict) or not isinstance(parent.get("$entity"), str):
                break
            key = parent["$entity"]
        return key

    def _restore_resources(self, trackers: dict[str, ChangeTracker]) -> None:
        for name, tracker in trackers.items():
            resource: object = self._world.resource(tracker.kind)
            live = {field: getattr(resource, field, UNKNOWN) for field in saved_fields(tracker.kind)}
            scalars = {key: value for key, value in live.items() if type(value) in SCALARS}
            first = self._initial_values.setdefault(name, scalars)
            decoder = Decoder(self._kept, error_reporter(self._world, self._records, WORLD, name), self._advise)
            values, kept = decoder.decode_fields(tracker.kind, self._records.get(WORLD, name) or {})
            if name in self._restored_resources:
                # After a reload, what was migrated stays, and what the game never changed follows the code.
                values = {
                    key: it for key, it in values.items() if not _equals_any(it, live[key], first.get(key, UNKNOWN))
                }
            assign(resource, values)
            decoder.keep(resource, kept)

    def _restore_component(
        self, key: str, name: str, tracker: ChangeTracker, load: Callable[[int], Any] | None
    ) -> None:
        world, entity, kind = self._world, self._entity_keys.entities[key], tracker.kind
        # A reloaded plugin's live components have been migrated.
        migrated = (key, name) not in self._records.unloaded and world.try_get(entity, kind) is not None
        if migrated or not world.alive(entity):
            return
        load = load if self._records.is_only_in_arrays(key, name) else None
        report = error_reporter(world, self._records, key, name)
        fields = {} if load else self._records.get(key, name) or {}
        if kind is DelayedEvent and event_class(fields, self._internals.handlers) is None:
            return
        decoder = Decoder(self._kept, report, self._advise)
        if is_scene_key(key) and name not in BUILT_INS and self._waits_for_scene(entity, kind, fields):
            self._records.unloaded.add((key, name))
            return
        try:
            if name not in BUILT_INS and (given := self._given_by_hook(key, kind)) is not None:
                # In place, since adding another would run its hooks again.
                values, kept = decoder.decode_fields(kind, self._records.get(key, name) or {})
                assign(component := given, values)
                decoder.keep(given, kept)
            elif load is not None:
                component = load(int(key))
            elif is_scene_key(key):
                build = self._merge_built_in if name in BUILT_INS else self._merge_registered
                component = build(decoder, entity, kind, fields)
            else:
                component = self._build(decoder, kind, fields)
        except Exception as error:  # A plugin's constructor may raise anything.
            report(f"A saved {name} cannot be loaded, and stays in the file. {type(error).__name__}: {error}")
            return
        try:
            if component is None:
                world.remove(entity, kind)
            elif component is not world.try_get(entity, kind):
                self._hook_children.remove_stand_in(entity, kind, self._entity_keys.keys)
                world.add(entity, component)
        except EcsworldError:
            if kind is not Parent:
                raise
            report("A saved entity has lost its parent, whose model has changed or is missing.")
            return
        self._records.unloaded.discard((key, name))
        if not (is_scene_key(key) and name in BUILT_INS):
            tracker.force(entity)

    def _given_by_hook(self, key: str, kind: type) -> Any:
        return self._world.try_get(self._entity_keys.entities[key], kind) if hook_parent(self._records, key) else None

    def _waits_for_scene(self, entity: Entity, kind: type, fields: Fields) -> bool:
        """Whether to wait until the scene gives the component again, or rereads its table for a returned plugin."""
        if self._entity_keys.scene_table(entity, kind) is None:
            return fields.get("$scene") is not None
        return kind not in map(type, getattr(self._entity_keys.spec_of(entity), "components", ()))

    def _build(self, decoder: Decoder, kind: type, fields: Fields) -> Any:
        if kind is DelayedEvent:
            return decode_timer(fields, event_class(fields, self._internals.handlers), decoder)
        component: Any = decoder.decode(kind, fields)
        if kind is Prop:
            self._paths.find(component, fields)
        return component

    def _merge_registered(self, decoder: Decoder, entity: Entity, kind: type, fields: Fields) -> Any:
        """A field that has been changed in the scene since the save keeps the scene's value."""
        then, now = fields.get("$scene"), self._entity_keys.scene_table(entity, kind)
        given: Any = self._world.try_get(entity, kind)
        if "$removed" in fields:
            return None if then == now else given
        if now is None or given is None:
            return self._build(decoder, kind, fields)
        values, kept = decoder.decode_fields(kind, fields)
        then = then or {}
        edited = (name for name in then | now if then.get(name) != now.get(name))
        changed_in_game = {name for name in then.keys() - now.keys() if as_json(fields.get(name)) != then[name]}
        changed = set(fields_the_scene_wins(edited, now, changed_in_game))
        merged = values | {name: getattr(given, name) for name in changed & values.keys()}
        if changed and hasattr(kind, "__post_init__"):
            # What the constructor computes from a changed field would go stale.
            old: Any = decoder.construct(kind, {it: values[it] for it in values.keys() & init_parameters(kind)})
            new: Any = decoder.construct(kind, {it: merged[it] for it in merged.keys() & init_parameters(kind)})
            for name in values:
                if fingerprint_of(getattr(old, name, None)) != fingerprint_of(getattr(new, name, None)):
                    merged[name] = getattr(new, name)
        assign(given, merged)
        decoder.keep(given, kept)
        return given

    def _merge_built_in(self, decoder: Decoder, entity: Entity, kind: type, fields: Fields) -> Any:
        entity_keys, given = self._entity_keys, self._world.try_get(entity, kind)
        now = as_json(getattr(entity_keys.spec_of(entity), "raw_table", {}))
        then = entity_keys.last_played(entity) or now
        if (wanted := without_scene_edits(kind.__name__, fields, then, now)) is None:
            return given
        if "$removed" in fields:
            return None
        if kind is Parent:
            return Parent(**values) if (values := decoder.values(kind, wanted)) else given
        if (given is not None) != (CHANGES in fields):
            return given
        if given is None:
            return self._build(decoder, kind, fields)
        values = decoder.values(kind, wanted)
        for name, value in values.items():
            setattr(given, name, value)
        if kind is Prop and "model" in values:
            self._paths.find(given, fields)
        if kind is Transform and UNFITTED not in fields:
            stop_fitting(self._world, entity, set(values))
        return given


def _equals_any(value: object, *others: object) -> bool:
    try:
        return value in others
    except ValueError:  # Arrays compare by element.
        return False
