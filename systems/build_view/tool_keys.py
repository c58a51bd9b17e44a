"""The keys of the wand and the ghost."""

from ecsworld.build_tools.tools import BuildTools
from ecsworld.build_view import commands
from ecsworld.build_view.bindings import GHOST, WAND
from ecsworld.build_view.held_tool import HeldTool, Wand
from ecsworld.build_view.placement import GhostPlacement
from ecsworld.components import Controlled, Player
from ecsworld.components.build_tools import BlockClipboard, BlockSelection, PasteTarget
from ecsworld.core.hud import Hud
from ecsworld.core.input import Devices, Input
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.errors import EcsworldError
from ecsworld.history.jobs import EditJobs
from ecsworld.maths import Vec3, heading
from ecsworld.player.builder import is_builder
from ecsworld.player.local import local_player
from ecsworld.voxel.storage.store import VoxelStore

REPEAT_DELAY, REPEAT_INTERVAL = 0.35, 0.07
"""Seconds."""
_MOVES = (
    ("ghost:nudge_left", "ghost:nudge_right"),
    ("ghost:lower", "ghost:raise"),
    ("ghost:nudge_away", "ghost:nudge_nearer"),
)


def tool_keys(world: World, dt: float) -> None:
    held, time = world.resource(HeldTool), world.resource(Time)
    if time.paused or world.resource(Devices).is_idle(time.frame) or world.resource(Hud).editing:
        return
    if (player := local_player(world)) is None or world.try_get(player, Controlled) is None:
        return
    _check_holder(world, held)
    if not is_builder(world):
        return
    actions = world.resource(Input)
    try:
        if isinstance(held.tool, Wand):
            _use_wand(world, held, held.tool)
        elif held.tool is not None:
            _use_ghost(world, held, held.tool)
        if _take_press(actions, WAND):
            commands.wand(world)
        elif _take_press(actions, GHOST):
            commands.ghost(world)
    except EcsworldError as error:
        held.say(str(error))


def tool_aiming(world: World, dt: float) -> None:
    """Keeps the wand's aim and the ghost's place up to date, paused or not."""
    held = world.resource(HeldTool)
    _check_holder(world, held)
    if isinstance(held.tool, Wand) and held.tool.copying and not world.resource(EditJobs).busy:
        held.tool.copying = False
        if world.try_get(held.player, BlockClipboard) is not None:
            held.take_ghost()
    if isinstance(held.tool, Wand):
        held.tool.aimed = held.aim()[1]
    elif held.tool is not None:
        _place_ghost(world, held, held.tool)


def _check_holder(world: World, held: HeldTool) -> None:
    if held.tool is None:
        return
    lost = world.resource(Hud).editing or held.player != local_player(world) or not is_builder(world)
    if lost or (isinstance(held.tool, GhostPlacement) and world.try_get(held.player, BlockClipboard) is None):
        held.put_away()


def _take_press(actions: Input, action: str) -> bool:
    """The press is hidden from other actions, so the click that puts a tool away places no block."""
    if pressed := actions.pressed(action):
        actions.consume(action)
    return pressed


def _use_wand(world: World, held: HeldTool, wand: Wand) -> None:
    actions, tools = world.resource(Input), world.resource(BuildTools)
    for which, action in enumerate(("wand:first_corner", "wand:second_corner")):
        if _take_press(actions, action):
            hit = held.aim()[1]
            held.say("Aim at a block." if hit is None else tools.select_corner(held.player, which, hit.position))
    if _take_press(actions, "wand:deselect"):
        world.remove(held.player, BlockSelection)
    if _take_press(actions, "wand:copy"):
        held.say(tools.copy(held.player))
        wand.copying = True


def _use_ghost(world: World, held: HeldTool, ghost: GhostPlacement) -> None:
    actions, tools, player = world.resource(Input), world.resource(BuildTools), held.player
    # The keys go by the compass direction that is nearest to the view.
    quarter = round(world.get(player, Player).yaw / 90)
    if turns := _take_press(actions, "ghost:turn_right") - _take_press(actions, "ghost:turn_left"):
        tools.rotate(player, turns)
    if _take_press(actions, "ghost:flip"):
        tools.flip(player, "z" if quarter % 2 else "x")
    if _take_press(actions, "ghost:pin"):
        ghost.pinned = not ghost.pinned
        ghost.offset = 0, ghost.offset[1], 0
    ghost.skip_air ^= _take_press(actions, "ghost:skip_air")
    _move_ghost(world, ghost, quarter)
    if _take_press(actions, "ghost:paste"):
        _place_ghost(world, held, ghost)
        held.say(tools.paste(player, world.get(player, PasteTarget).low, ghost.skip_air))
    if _take_press(actions, "ghost:put_away"):
        held.put_away()


def _move_ghost(world: World, ghost: GhostPlacement, quarter: int) -> None:
    actions, now = world.resource(Input), world.resource(Time).elapsed
    right, up, nearer = (actions.held(more) - actions.held(less) for less, more in _MOVES)
    fresh = any(actions.pressed(action) for pair in _MOVES for action in pair)
    if (right or up or nearer) and (fresh or now >= ghost.repeat_at):
        ghost.repeat_at = now + (REPEAT_DELAY if fresh else REPEAT_INTERVAL)
        ghost.move(heading(quarter * 90, 0) * Vec3(right, up, nearer))
        ghost.pinned |= bool(right or nearer)


def _place_ghost(world: World, held: HeldTool, ghost: GhostPlacement) -> None:
    player = held.player
    size, target = world.get(player, BlockClipboard).region.size, world.try_get(player, PasteTarget)
    if not ghost.pinned or target is None:
        sight, hit = held.aim()
        if hit is None:
            ghost.float_before(sight, size)
        else:
            ghost.rest_on(hit, world.resource(VoxelStore).state(hit.position).type.replaceable)
    if target != (wanted := PasteTarget(ghost.low(size))):
        world.add(player, wanted)
