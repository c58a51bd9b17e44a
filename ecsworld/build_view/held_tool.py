"""Which tool the local player has out: the wand, the ghost, or neither."""

from dataclasses import dataclass

from ecsworld.blocks.voxels import Voxels
from ecsworld.build_view.placement import GhostPlacement
from ecsworld.collision.space import CollisionSpace
from ecsworld.components import Player, Transform
from ecsworld.components.build_tools import BlockClipboard, PasteTarget
from ecsworld.components.player import PlayerState
from ecsworld.components.ray_hits import VoxelHit
from ecsworld.controls.bindings import BUILDING_ACTIONS
from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.ecs.entity import Entity
from ecsworld.ecs.world import World
from ecsworld.errors import BadValueError
from ecsworld.hud.help_card import ToolHelp
from ecsworld.player.local import local_player
from ecsworld.player.sight import Sight, line_of_sight

REACH = 200.0
"""Blocks, for the wand and the ghost."""


@dataclass(slots=True)
class Wand:
    aimed: VoxelHit | None = None
    copying: bool = False
    """Whether the ghost is to take its place when the copy is done. A large one takes many frames."""


class HeldTool:
    """While a tool is out, the actions that dig and build are muted."""

    def __init__(self, world: World, actions: Input, hud: Hud, tool_help: ToolHelp) -> None:
        self._world, self._actions, self._hud, self._help = world, actions, hud, tool_help
        self._muted: set[str] = set()
        self._last_cast: tuple[object, VoxelHit | None] = None, None
        self.tool: Wand | GhostPlacement | None = None
        self.player = Entity(0)
        """Who holds it."""
        self._last_message = ""
        """The next one replaces it on the HUD."""

    def take_wand(self) -> None:
        self._take(Wand())

    def take_ghost(self) -> None:
        player = local_player(self._world)
        if player is not None and self._world.try_get(player, BlockClipboard) is None:
            raise BadValueError("The clipboard is empty. Select a box with /wand, and /copy it.")
        self._take(GhostPlacement())

    def put_away(self) -> None:
        if isinstance(self.tool, GhostPlacement) and self._world.alive(self.player):
            self._world.remove(self.player, PasteTarget)
        # Prop mode mutes the same actions, and unmutes them when it ends.
        if not self._hud.editing:
            self._actions.muted = self._actions.muted - self._muted
        self.tool, self._muted, self._help.rows = None, set(), ()

    def close(self) -> None:
        self.put_away()

    def say(self, text: str) -> None:
        self._unsay()
        self._hud.say(text, 4)
        self._last_message = text

    def aim(self) -> tuple[Sight, VoxelHit | None]:
        """The holder's line of sight, and the first block on it."""
        world, entity = self._world, self.player
        player, transform = world.get(entity, Player), world.get(entity, Transform)
        sight = line_of_sight(world, entity, player, transform, world.get(entity, PlayerState))
        if (ray := (sight, world.resource(CollisionSpace).version())) != self._last_cast[0]:
            self._last_cast = ray, world.resource(Voxels).raycast(sight.start, sight.direction, REACH)
        return sight, self._last_cast[1]

    def _take(self, tool: Wand | GhostPlacement) -> None:
        if (player := local_player(self._world)) is None:
            raise BadValueError("There is no player to hold it.")
        if self._hud.editing:
            raise BadValueError("Leave prop mode first.")
        self.put_away()
        self._unsay()
        self.tool, self.player, self._muted = tool, player, BUILDING_ACTIONS - self._actions.muted
        self._actions.muted = self._actions.muted | self._muted

    def _unsay(self) -> None:
        self._hud.messages = [message for message in self._hud.messages if message.text != self._last_message]
