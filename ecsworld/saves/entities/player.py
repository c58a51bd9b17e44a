"""Records and restores the clock, the mode, and the first player's position, hotbar and one-shot clip."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Animation, Body, Controlled, Hotbar, Parent, Player, Transform
from ecsworld.components.player import Avatar
from ecsworld.core.daytime import Daytime
from ecsworld.core.faults import Faults
from ecsworld.core.game_mode import GameMode
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import WORLD_LIMIT, Vec3
from ecsworld.saves.entities.keys import EntityKeys, is_spawned_key
from ecsworld.saves.entities.records import WORLD, Records, error_reporter
from ecsworld.serialization.decoding import Decoder
from ecsworld.serialization.encoding import Encoder
from ecsworld.serialization.kept_fields import KeptFields

_CONTROLLED = "ecsworld.player:Controlled"
_MAX_ELAPSED = 1e12


@dataclass(slots=True)
class SavedPlayer:
    position: Vec3
    velocity: Vec3 = field(default_factory=Vec3)
    yaw: float = 0.0
    pitch: float = 0.0
    flying: bool = False
    may_fly: bool = True
    noclip: bool = False
    builder: bool = True
    despawned: bool = False

    def is_valid(self) -> bool:
        with suppress(TypeError):
            numbers = *self.velocity, self.yaw, self.pitch
            return all(abs(part) < WORLD_LIMIT for part in self.position) and math.isfinite(sum(numbers))
        return False


def record_clock(world: World, records: Records) -> None:
    clock, time = world.resource(Daytime), world.resource(Time)
    records.put(WORLD, "Daytime", {"hours": clock.hours, "stopped": clock.stopped})
    records.put(WORLD, "Time", {"elapsed": float(time.elapsed), "step": time.step})


def restore_clock(world: World, records: Records) -> None:
    clock, time = world.resource(Daytime), world.resource(Time)
    decoder = Decoder(KeptFields(), error_reporter(world, records, WORLD, "Daytime"))
    saved = decoder.values(Daytime, records.get(WORLD, "Daytime") or {})
    for name in ("hours", "stopped"):
        if saved.get(name) is not None:
            setattr(clock, name, saved[name])
    match records.get(WORLD, "Time"):
        case {"elapsed": float(elapsed), "step": int(step)} if (
            0 <= elapsed < _MAX_ELAPSED and 0 <= step < 60 * _MAX_ELAPSED
        ):
            time.elapsed = world.resource(StartOptions).elapsed = elapsed
            time.step = step
        case dict():
            error_reporter(world, records, WORLD, "Time")("The saved Time cannot be used, and starts again from 0.")


def record_mode(world: World, records: Records) -> None:
    mode = world.resource(GameMode)
    records.put(WORLD, "GameMode", {"name": mode.name, "from_scene": mode.from_scene})


def restore_mode(world: World, records: Records) -> None:
    """The scene's mode wins only if it has changed since the save."""
    if (saved := records.get(WORLD, "GameMode")) is None:
        return
    mode, report = world.resource(GameMode), error_reporter(world, records, WORLD, "GameMode")
    try:
        restored = Decoder(KeptFields(), report).decode(GameMode, saved)
    except BadValueError as error:
        report(f"The saved mode cannot be used, and is reset: {error}")
    else:
        restored.follow_scene(mode.from_scene)
        mode.name = restored.name


def record_player(world: World, records: Records, entity_keys: EntityKeys) -> None:
    entity = entity_keys.entities.get("player", Entity(-1))
    encoder = Encoder(world.resource(KeptFields), world.resource(Faults).show_warning)
    player, transform = world.try_get(entity, Player), world.try_get(entity, Transform)
    if player is not None and transform is not None:
        feet = transform.position if world.try_get(entity, Parent) is None else Vec3(transform.world_matrix[3])
        velocity = body.velocity if (body := world.try_get(entity, Body)) else Vec3()
        saved_player = SavedPlayer(
            feet, velocity, player.yaw, player.pitch, player.flying, player.may_fly, player.noclip, player.builder
        )
        if saved_player.is_valid():
            records.put(WORLD, "Player", encoder.fields(saved_player))
    elif "player" in entity_keys.entities and not world.alive(entity):
        records.put(WORLD, "Player", (records.get(WORLD, "Player") or {}) | {"despawned": True})
    if (hotbar := world.try_get(entity, Hotbar)) is not None:
        records.put(WORLD, "Hotbar", encoder.fields(hotbar))
    # An Avatar picks its other clips again.
    playing = world.try_get(entity, Animation) if world.try_get(entity, Avatar) else None
    records.put(WORLD, "PlayerAnimation", encoder.fields(playing) if playing is not None and playing.once else None)


def restore_player(world: World, records: Records, entity_keys: EntityKeys) -> None:
    if (entity := entity_keys.entities.get("player")) is None:
        return
    decoder = Decoder(world.resource(KeptFields), error_reporter(world, records, WORLD, "Player"))
    values = decoder.values(SavedPlayer, records.get(WORLD, "Player") or {})
    if "position" in values and (saved_player := SavedPlayer(**values)).is_valid():
        player = world.get(entity, Player)
        player.yaw, player.pitch, player.flying = saved_player.yaw, saved_player.pitch, saved_player.flying
        player.may_fly, player.noclip = saved_player.may_fly, saved_player.noclip
        player.builder = saved_player.builder
        world.get(entity, Transform).position = saved_player.position
        world.get(entity, Body).velocity = saved_player.velocity
    if (saved := records.get(WORLD, "Hotbar")) is not None:
        report = error_reporter(world, records, WORLD, "Hotbar")
        try:
            hotbar = Hotbar(**Decoder(world.resource(KeptFields), report).values(Hotbar, saved))
            hotbar.selected %= len(hotbar.slots) or 1
            for block in hotbar.slots:
                _ensure_block(world.resource(BlockIds), block)
            world.add(entity, hotbar)
        except BadValueError as error:
            report(f"The saved Hotbar cannot be used, and is reset: {error}")
    if (saved := records.get(WORLD, "PlayerAnimation")) is not None:
        report = error_reporter(world, records, WORLD, "PlayerAnimation")
        try:
            world.add(entity, Decoder(world.resource(KeptFields), report).decode(Animation, saved))
        except BadValueError as error:
            report(f"The player's saved Animation cannot be used, and is reset: {error}")


@contextmanager
def restoring_control(world: World, records: Records, entity_keys: EntityKeys) -> Iterator[None]:
    """Wraps the restoring of entities. The first player stays despawned, or without control, only if another has it.

    A world that was saved in a cutscene must not open with nobody to steer.
    """
    if (first := entity_keys.entities.get("player")) is None or (saved := records.get(WORLD, "Player")) is None:
        yield
        return
    if saved.get("despawned") and any(is_spawned_key(key) and _CONTROLLED in rows for key, rows in records.of.items()):
        world.despawn(first)
    controlled = world.remove(first, Controlled)
    yield
    if controlled is not None and world.alive(first) and not world.query(Controlled):
        world.add(first, controlled)


def _ensure_block(blocks: BlockIds, block: str) -> None:
    """Makes a placeholder for a missing block. A short name is tried first, since a placeholder would hide it."""
    try:
        blocks.id(block)
    except BadValueError:
        blocks.id_or_placeholder(str(block))
