"""The player's bag, beside the crafting list."""

from ecsworld import Entity, Screens, World
from ecsworld.survival.modes import in_survival
from ecsworld.survival.screens.bag import CLOSE_ON, WIDTH, bag, can_act, heading
from ecsworld.survival.screens.crafting import HEIGHT, CraftingList
from ecsworld.survival.screens.recipe_book import title_of
from ecsworld.widgets import Column, Row

_GAP = 12


def open_inventory(world: World, player: Entity, station: str | None = None) -> None:
    """station is the block that the player has used. Its recipes come first."""
    if not _can_craft(world, player):
        return

    def stays_open(world: World) -> bool:
        if not (stays := _can_craft(world, player)):
            world.resource(Screens).close(screen)
        return stays

    crafting = CraftingList(player, station)
    sides = Row(Column(bag(player), crafting.status, height=HEIGHT, grow=True), crafting.widget, gap=_GAP)
    title = "Inventory" if station is None else title_of(station)
    screen = Column(heading(title), sides, width=2 * WIDTH + _GAP, visible=stays_open)
    world.resource(Screens).open(screen, close_on=CLOSE_ON)


def _can_craft(world: World, player: Entity) -> bool:
    return in_survival(world) and can_act(world, player)
