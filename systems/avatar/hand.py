"""Moves and draws the first-person hand."""

import math

import numpy as np

from ecsworld.avatar.hand import FOCAL_LENGTH, Hand, HandMesh
from ecsworld.components import Body, Holding, Hotbar, Intent, Transform
from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.core.screen import Screen
from ecsworld.core.time import STEP, Time
from ecsworld.core.view import View
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.hierarchy.cameras import active_camera, is_first_person
from ecsworld.maths import to_cell
from ecsworld.player.holding import held_item
from ecsworld.player.local import local_player
from ecsworld.render.chunks.voxel_pass import VoxelPass
from ecsworld.render.programs import Programs
from ecsworld.render.targets import Targets
from ecsworld.voxel.layout import HEIGHT, MAX_LIGHT
from ecsworld.voxel.storage.store import VoxelStore

SWING, RAISE = 0.25, 0.18
"""Seconds. A swing takes as long as a held button does to dig again."""
STRIDE = 1.5
"""Radians of bobbing for each block walked."""
FULL_BOB_SPEED, EASING = 4.5, 10.0


def hand_motion(world: World, dt: float) -> None:
    if (player := local_player(world)) is None or not _has_hand(world, player):
        return
    hand, intent, body = world.resource(Hand), world.try_get(player, Intent), world.try_get(player, Body)
    hand.swing, hand.lowered = min(hand.swing + dt / SWING, 1.0), max(hand.lowered - dt / RAISE, 0.0)
    if intent is not None and (intent.dig or intent.use) and hand.swing == 1:
        hand.swing = 0.0
    if (held := held_item(world, player)) != hand.held:
        hand.held, hand.lowered = held, float(hand.held is not None)
    speed = math.hypot(*body.moved.xz) / STEP if body is not None and body.on_ground else 0.0
    hand.stride = (hand.stride + speed * STRIDE * dt) % math.tau
    hand.bob = _eased(hand.bob, min(speed / FULL_BOB_SPEED, 1.0), dt)


def hand(world: World, dt: float) -> None:
    state, hud, camera, player = world.resource(Hand), world.resource(Hud), active_camera(world), local_player(world)
    # Prop mode, the wand and the ghost mute placing, and a block in the hand would then mislead.
    shown = "place" not in world.resource(Input).muted and hud.shows("hand")
    if player is None or camera is None or not (shown and _has_hand(world, player) and is_first_person(world)):
        state.levels = None
        return
    screen, (start, end) = world.resource(Screen), world.resource(Time).span
    aspect = screen.width / screen.height
    world.resource(Targets).scene.bind()
    world.resource(VoxelPass).bind_textures()
    program = world.resource(Programs).use("hand")
    program.set_matrix("pose", np.asarray(state.pose(aspect)))
    program.set_matrix("turn", np.asarray(world.get(camera, Transform).world_matrix))
    program.set("focal_length", FOCAL_LENGTH / aspect, FOCAL_LENGTH)
    program.set("levels", *_light(world, state, end - start or math.inf))
    world.resource(HandMesh).draw(program, held_item(world, player), world.try_get(player, Holding) is not None)


def _has_hand(world: World, player: Entity) -> bool:
    return world.try_get(player, Hotbar) is not None or world.try_get(player, Holding) is not None


def _light(world: World, hand: Hand, dt: float) -> tuple[float, float]:
    """It eases from one cell's light to the next. While the eye's chunk is being relit, the last is kept."""
    store, eye = world.resource(VoxelStore), world.resource(View).eye
    x, y, z = to_cell(eye)
    if (x >> 4, z >> 4) in store.light:  # Otherwise its walls may be waiting for a worker to trace them.
        x, y, z = store.lighting_cell(*eye)
    light, last = store.light.get((x >> 4, z >> 4)), hand.levels
    if not 0 <= y < HEIGHT:
        sky, block = MAX_LIGHT * (y > 0), 0
    elif light is None:
        return last or (1.0, 0.0)
    else:
        sky, block = divmod(light.at(x, y, z), 16)
    now = sky / MAX_LIGHT, block / MAX_LIGHT
    hand.levels = now if last is None else (_eased(last[0], now[0], dt), _eased(last[1], now[1], dt))
    return hand.levels


def _eased(now: float, goal: float, dt: float) -> float:
    return goal + (now - goal) * math.exp(-EASING * dt)
