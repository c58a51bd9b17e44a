"""The sandbox's own sounds."""

from random import Random

from ecsworld.blocks.events import BlockBroken, BlockPlaced
from ecsworld.blocks.ids import BlockIds
from ecsworld.components.bodies import Footfall, Splash
from ecsworld.core.view import View
from ecsworld.ecs.world import World
from ecsworld.maths import Vec3
from ecsworld.sound.sounds import Sounds

EARSHOT = 20.0
"""Blocks. Further steps are left out, so that a herd does not crowd out what matters."""
ON_A_PROP = "wood"


class Noises:
    def __init__(self) -> None:
        self._random = Random(0)

    def broken(self, world: World, event: BlockBroken) -> None:
        self._block(world, "break", event)

    def placed(self, world: World, event: BlockPlaced) -> None:
        self._block(world, "place", event)

    def footfall(self, world: World, event: Footfall) -> None:
        if max(map(abs, event.position - world.resource(View).eye)) < EARSHOT:
            material = ON_A_PROP if event.ground is None else event.ground.type.sound
            self._play(world, f"step_{material}", event.position, min(0.65 * event.force, 1.0))

    def splash(self, world: World, event: Splash) -> None:
        self._play(world, "splash", event.position, 0.25 + 0.75 * event.force, 1.25 - 0.35 * event.force)

    def _block(self, world: World, action: str, event: BlockBroken | BlockPlaced) -> None:
        material = world.resource(BlockIds).type(event.block).sound
        self._play(world, f"{action}_{material}", Vec3(*event.position) + 0.5)

    def _play(self, world: World, name: str, position: Vec3, volume: float = 1.0, pitch: float = 1.0) -> None:
        world.resource(Sounds).play(name, position, volume=volume, pitch=pitch * self._random.uniform(0.92, 1.08))
