"""The clock, and the player's place and hotbar."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NoReturn

from ecsworld.components import Body, Hotbar, Parent, Player, Transform
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.maths import WORLD_LIMIT, Vec3
from ecsworld.resources.block_ids import BlockIds
from ecsworld.resources.daytime import Daytime
from ecsworld.resources.faults import Faults
from ecsworld.saves.complaints import complainer
from ecsworld.saves.decoding import Decoder
from ecsworld.saves.encoding import Encoder
from ecsworld.saves.file import Fields
from ecsworld.saves.identities import Identities
from ecsworld.saves.records import WORLD, Records


@dataclass(slots=True)
class Whereabouts:
    position: Vec3
    velocity: Vec3 = field(default_factory=Vec3)
    yaw: float = 0.0
    pitch: float = 0.0
    flying: bool = False

    def is_sound(self) -> bool:
        with suppress(TypeError):
            numbers = *self.velocity, self.yaw, self.pitch
            return all(abs(part) < WORLD_LIMIT for part in self.position) and math.isfinite(sum(numbers))
        return False


def record_clock(world: World, records: Records) -> None:
    records.put(WORLD, "Daytime", {"hours": world.resource(Daytime).hours})


def restore_clock(world: World, records: Records) -> None:
    decoder = Decoder(_refuse_link, complainer(world, records, WORLD, "Daytime"))
    clock = world.resource(Daytime)
    clock.hours = decoder.values(Daytime, records.get(WORLD, "Daytime") or {}).get("hours", clock.hours)


def _refuse_link(_: Fields) -> NoReturn:
    raise BadValueError("It is not a number.")


def record_player(world: World, records: Records, identities: Identities) -> None:
    entity = identities.entities.get("player", Entity(-1))
    encoder = Encoder(identities.refer, world.resource(Faults).advise)
    player, transform, body = (
        world.try_get(entity, Player),
        world.try_get(entity, Transform),
        world.try_get(entity, Body),
    )
    if player is not None and transform is not None:
        feet = transform.position if world.try_get(entity, Parent) is None else Vec3(transform.world_matrix[3])
        where = Whereabouts(feet, body.velocity if body else Vec3(), player.yaw, player.pitch, player.flying)
        if where.is_sound():
            records.put(WORLD, "Player", encoder.fields(where))
    if (hotbar := world.try_get(entity, Hotbar)) is not None:
        records.put(WORLD, "Hotbar", encoder.fields(hotbar))


def restore_player(world: World, records: Records, identities: Identities) -> None:
    if (entity := identities.entities.get("player")) is None:
        return
    decoder = Decoder(identities.resolve, complainer(world, records, WORLD, "Player"))
    values = decoder.values(Whereabouts, records.get(WORLD, "Player") or {})
    if "position" in values and (where := Whereabouts(**values)).is_sound():
        player = world.get(entity, Player)
        player.yaw, player.pitch, player.flying = where.yaw, where.pitch, where.flying
        world.get(entity, Transform).position, world.get(entity, Body).velocity = where.position, where.velocity
    if (saved := records.get(WORLD, "Hotbar")) is not None:
        complain = complainer(world, records, WORLD, "Hotbar")
        try:
            hotbar = Hotbar(**Decoder(identities.resolve, complain).values(Hotbar, saved))
            hotbar.selected %= len(hotbar.slots) or 1
            for block in hotbar.slots:
                _make_known(world.resource(BlockIds), block)
            world.add(entity, hotbar)
        except BadValueError as error:
            complain(f"The saved Hotbar cannot be used, and is reset: {error}")


def _make_known(blocks: BlockIds, block: str) -> None:
    """A slot may hold a short name, which no placeholder must hide."""
    try:
        blocks.id(block)
    except BadValueError:
        blocks.id_or_placeholder(str(block))
