"""The player's bag, beside the crafting list."""

from ecsworld import Entity, Screens, World
from ecsworld.survival.screens.bag import CLOSE_ON, WIDTH, bag, can_act, heading
from ecsworld.survival.screens.crafting import CraftingList
from ecsworld.survival.screens.recipe_book import title_of
from ecsworld.widgets import Column, Grid

_GAP = 12


def open_inventory(world: World, player: Entity, station: str | None = None) -> None:
    """station is the block that the player has used. Its recipes come first."""
    if not can_act(world, player):
        return

    def stays_open(world: World) -> bool:
        if not (stays := can_act(world, player)):
            world.resource(Screens).close(screen)
        return stays

    crafting = CraftingList(player, station)
    # In a narrow window, the Grid puts the list under the bag.
    sides = Grid(Column(bag(player), crafting.status, gap=4, width=WIDTH), crafting.widget, columns=2, gap=_GAP)
    screen = Column(heading("Inventory" if station is None else title_of(station)), sides, visible=stays_open)
    world.resource(Screens).open(screen, close_on=CLOSE_ON)
