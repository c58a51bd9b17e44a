"""Opens the map, and moves it while keys are held."""

from ecsworld.build_view.bindings import TOOL_KEYS
from ecsworld.build_view.held_tool import HeldTool
from ecsworld.build_view.placement import GhostPlacement
from ecsworld.controls.modals import Modals
from ecsworld.core.input import Devices, Input, Pointer, Typed
from ecsworld.core.pending_work import PendingWork
from ecsworld.ecs.world import World
from ecsworld.screens.page import Page
from ecsworld.world_map.bindings import OPEN
from ecsworld.world_map.screen import MapScreen, NoMapDialog, has_map, shown_map


def screen_for_key(world: World) -> Page | None:
    """None if the key has another use: M flips the ghost while that is out, and the player may have bound it too."""
    actions, held = world.resource(Input), world.try_resource(HeldTool)
    # The actions of a tool or a mode have a prefix, and count only there.
    rebound = [name for name in actions.chosen if ":" not in name and actions.has(name) and OPEN not in actions.chosen]
    taken = [actions.keys(name) for name in rebound]
    if held is not None and isinstance(held.tool, GhostPlacement):
        taken += [actions.keys(name) for name in TOOL_KEYS if name.startswith("ghost:")]
    is_taken = any(key in keys for key in actions.keys(OPEN) for keys in taken)
    return None if is_taken else MapScreen(world) if has_map(world) else NoMapDialog(world)


def map_keys(world: World, dt: float) -> None:
    if (screen := shown_map(world)) is not None:
        for event in world.resource(Devices).events:
            if not isinstance(event, Pointer | Typed):
                (screen.held.add if event[1] else screen.held.discard)(event[0])


def map_steering(world: World, dt: float) -> None:
    screen, modals = shown_map(world), world.resource(Modals)
    if screen is not None and not has_map(world):
        screen.close()
        modals.open(NoMapDialog(world))
    # This keeps a paused window at its full rate. With no time passing, a held key must not stop it from settling.
    world.resource(PendingWork)["map_steering"] = bool(dt and screen and modals.top is screen and screen.steer(dt))


def stop_map(world: World) -> None:
    """For a part that is removed."""
    modals = world.resource(Modals)
    for screen in [each for each in modals.screens if isinstance(each, MapScreen | NoMapDialog)]:
        modals.remove(screen)
    world.resource(PendingWork).update(map=0, map_steering=0)
