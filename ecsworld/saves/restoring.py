"""Puts saved entities, components and resources into the running game."""

from collections.abc import Iterable
from typing import Any

from ecsworld.components import Parent, Prop
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.saves.changes import UNKNOWN, Shelf
from ecsworld.saves.complaints import complainer
from ecsworld.saves.decoding import Decoder, assign
from ecsworld.saves.encoding import SCALARS
from ecsworld.saves.file import Fields
from ecsworld.saves.gathering import BUILT_INS, Gatherer
from ecsworld.saves.hints import required, saved_fields
from ecsworld.saves.identities import SCENE, Identities, is_spawned
from ecsworld.saves.model_paths import ModelPaths
from ecsworld.saves.records import WORLD, Records


class Restorer:
    """What it puts in place it also shelves. A record that is on no shelf is never deleted for being absent."""

    def __init__(
        self, world: World, records: Records, identities: Identities, gatherer: Gatherer, paths: ModelPaths
    ) -> None:
        self._world = world
        self._records = records
        self._identities = identities
        self._gatherer = gatherer
        self._paths = paths
        self._met: set[str] = set()
        self._met_resources: set[str] = set()
        """The names that have been restored in this run."""
        self._first: dict[str, dict[str, object]] = {}
        """The plain values that each resource had after its plugin's first setup."""

    def restore_all(self) -> None:
        world, identities = self._world, self._identities
        identities.follow_scene()
        spawned = sorted(filter(is_spawned, self._records.of), key=lambda key: (len(key), key))
        keys = list(filter(self._has_place, spawned))
        for key in keys:
            identities.bind(entity := world.spawn(), key)
            self._gatherer.touch(world, entity)
        # Parents last: one may be a node of another's model.
        for names in ([name for name in BUILT_INS if name != "Parent"], ["Parent"]):
            for key in keys:
                for name in filter(self._records.of.get(key, {}).__contains__, names):
                    self._component(key, name, self._gatherer.built_in[name])
        self.restore_registered()

    def restore_registered(self) -> None:
        """Of the plugins that have come since the last call. Their hooks find each entity with its built-in parts."""
        gatherer = self._gatherer
        gatherer.follow_registries()
        components, resources = set(gatherer.registered), set(gatherer.resources)
        gatherer.follow_registries(take_new=True)
        new = {name: shelf for name, shelf in gatherer.registered.items() if name not in components}
        new_resources = {name: shelf for name, shelf in gatherer.resources.items() if name not in resources}
        self._resources(new_resources)
        for shelf in new.values():
            shelf.imprints.update((entity, UNKNOWN) for entity, _ in self._world.query(shelf.kind))
        self.restore_components(list(self._identities.entities) if new else (), new)
        # Again, or a hook that counts what is added would count it twice.
        self._resources(new_resources)
        self._met.update(new)
        self._met_resources.update(new_resources)

    def restore_components(self, keys: Iterable[str], shelves: dict[str, Shelf]) -> None:
        for key in keys:
            for name in filter(self._records.of.get(key, {}).__contains__, shelves):
                self._component(key, name, shelves[name])

    def _has_place(self, key: str) -> bool:
        """The child of a prop that the scene no longer has waits in the file for its return."""
        seen = set()
        while is_spawned(key) and key not in seen:
            seen.add(key)
            parent = (self._records.get(key, "Parent") or {}).get("entity")
            if not isinstance(parent, dict) or not isinstance(parent.get("$entity"), str):
                return True
            key = parent["$entity"]
        return is_spawned(key) or key in self._identities.entities

    def _resources(self, shelves: dict[str, Shelf]) -> None:
        for name, shelf in shelves.items():
            resource: object = self._world.resource(shelf.kind)
            live = {field: getattr(resource, field, UNKNOWN) for field in saved_fields(shelf.kind)}
            first = self._first.setdefault(name, {key: value for key, value in live.items() if type(value) in SCALARS})
            decoder = Decoder(self._identities.resolve, complainer(self._world, self._records, WORLD, name))
            values = decoder.values(shelf.kind, self._records.get(WORLD, name) or {})
            if name in self._met_resources:
                # After a reload, what was carried over stays, and what the game never changed follows the code.
                values = {key: it for key, it in values.items() if not _among(it, live[key], first.get(key, UNKNOWN))}
            assign(resource, values)

    def _component(self, key: str, name: str, shelf: Shelf) -> None:
        world, entity, kind = self._world, self._identities.entities[key], shelf.kind
        # A reloaded plugin has its live components carried over.
        if not world.alive(entity) or (name in self._met and world.try_get(entity, kind) is not None):
            return
        complain = complainer(world, self._records, key, name)
        decoder = Decoder(self._identities.resolve, complain)
        try:
            component = self._build(decoder, entity, kind, self._records.of[key][name], key.startswith(SCENE))
        except Exception as error:  # A plugin's constructor may raise anything.
            complain(f"A saved {name} cannot be loaded, and stays in the file. {type(error).__name__}: {error}")
            return
        try:
            if component is None:
                world.remove(entity, kind)
            elif component is not world.try_get(entity, kind):
                world.add(entity, component)
        except EcsworldError:
            if kind is not Parent:
                raise
            complain("A saved entity has lost its parent, whose model has changed or is missing.")
            return
        shelf.imprints[entity] = UNKNOWN

    def _build(self, decoder: Decoder, entity: Entity, kind: type, fields: Fields, of_scene: bool) -> Any:
        if of_scene:
            then, now = fields.get("$scene"), self._identities.in_scene(entity, kind)
            if then != now and (then is None or now is None or "$removed" in fields):
                return self._world.try_get(entity, kind)
            if "$removed" in fields:
                return None
            if then is not None and now is not None and (given := self._world.try_get(entity, kind)) is not None:
                changed = {name for name in then | now if then.get(name) != now.get(name)}
                return _merge(given, decoder.values(kind, fields), changed)
        component: Any = decoder.build(kind, decoder.values(kind, fields))
        if kind is Prop:
            self._paths.find(component, fields)
        return component


def _merge(given: object, saved: dict[str, Any], changed: set[str]) -> object:
    """given is the scene's own. It keeps the fields that have been changed there since the save."""
    kind = type(given)
    values = {name: value for name, value in saved.items() if name not in changed}
    if changed and hasattr(kind, "__post_init__"):
        # What the constructor works out would go stale.
        values = {name: value for name, value in values.items() if name in required(kind)}
    assign(given, values)
    return given


def _among(value: object, *others: object) -> bool:
    try:
        return value in others
    except ValueError:  # Arrays compare by element.
        return False
