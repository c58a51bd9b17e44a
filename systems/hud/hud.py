"""The crosshair, the hotbar and the help card."""

from functools import partial

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Hotbar, Player
from ecsworld.controls.modals import Modals
from ecsworld.core.game_mode import GameMode
from ecsworld.core.hud import FADE_SECONDS, Hud
from ecsworld.core.input import Devices, Input
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import BY_PLAYER, Time
from ecsworld.ecs.world import World
from ecsworld.hud.help_card import HelpLines, ToolHelp, help_card_height, help_card_size, help_lines, paint_help_card
from ecsworld.player.local import local_component, local_player
from ecsworld.render.message_lines import ABOVE_HOTBAR, MESSAGE_HEIGHT, message_lines
from ecsworld.theme import WHITE
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.wrapping import ellipsize
from ecsworld.widgets.block_icons import BlockIcons
from ecsworld.widgets.slots import SLOT_SIZE

HELP_SECONDS = 20.0
HELP_ROWS = (
    (("forward", "left", "back", "right"), "Walk"),
    (("jump",), "Jump, swim"),
    (("sprint",), "Sprint"),
    (("sneak",), "Sneak"),
    (("fly",), "Fly"),
    (("break",), "Break"),
    (("place",), "Place"),
    (("pick",), "Pick"),
    (("survival:inventory",), "Inventory, craft"),
    (("survival:drop",), "Drop"),
    (("palette",), "All blocks"),
    (("building:wand",), "Select a box"),
    (("building:ghost",), "Paste by eye"),
    (("undo", "redo"), "Undo, redo"),
    (("view:map",), "Map"),
    (("third_person",), "Third person"),
    (("console",), "Commands"),
    (("prop_mode",), "Edit props"),
    (("picture",), "Save a picture"),
    (("debug",), "Details"),
    (("debug_view",), "Debug view"),
    (("inspector",), "Inspect"),
    (("pause",), "Pause"),
)
_FOR_BUILDERS = ("palette", "building:wand", "building:ghost", "undo", "prop_mode")
_FOR_SURVIVORS = ("survival:inventory", "survival:drop")
_WITHOUT_PLAYER = ("console", "picture", "debug", "debug_view", "inspector", "pause")


def hud_keys(world: World, dt: float) -> None:
    actions, state = world.resource(Input), world.resource(Hud)
    state.debug ^= actions.pressed("debug")
    state.visible ^= actions.pressed("hide_hud")


def hud(world: World, dt: float) -> None:
    state, time, canvas = world.resource(Hud), world.resource(Time), world.resource(Canvas)
    if (darkness := min((state.fade_ends - time.elapsed) / FADE_SECONDS, 1)) > 0:
        cover = partial(canvas.rectangle, 0, 0, canvas.width + 1, canvas.height + 1, (0.0, 0.0, 0.0, darkness))
        canvas.layer("fade", darkness, cover)
    playing = world.resource(Modals).top is None
    if playing and BY_PLAYER in time.pauses:
        lines = _help_lines(world)
        canvas.layer("paused", lines, lambda: _paint_pause(canvas, lines))
    elif playing and not time.paused and local_player(world) is not None:
        if state.shows("crosshair") and world.resource(Input).capture:
            canvas.layer("crosshair", None, lambda: _paint_crosshair(canvas))
        early = time.elapsed < world.resource(StartOptions).elapsed + HELP_SECONDS
        if (rows := world.resource(ToolHelp).rows) and state.visible and not state.debug:
            lines = help_lines(world.resource(Input), rows, world.resource(Devices).using_pad)
            canvas.layer("hint", lines, lambda: paint_help_card(canvas, lines, 6, 6))
        elif early and state.shows("help") and not (state.debug or state.editing):
            lines = _help_lines(world)
            # Messages and hearts matter more.
            messages = len(message_lines(state, canvas.width))
            fits = 6 + help_card_height(lines) <= canvas.height - ABOVE_HOTBAR - messages * MESSAGE_HEIGHT
            if fits or not (messages or _in_survival(world)):
                canvas.layer("hint", lines, lambda: paint_help_card(canvas, lines, 6, 6))
    bar = local_component(world, Hotbar) if state.shows("hotbar") and not state.editing else None
    if bar is not None and world.try_resource(BlockIds) is not None:
        icons = world.resource(BlockIcons)
        canvas.layer("hotbar", (*bar.slots, bar.selected, icons.version), partial(_paint_hotbar, canvas, bar, icons))


def _help_lines(world: World) -> HelpLines:
    player = local_component(world, Player)
    rows = [row for row in HELP_ROWS if player is not None or row[0][0] in _WITHOUT_PLAYER]
    hidden = set() if player is None or player.builder else set(_FOR_BUILDERS)
    hidden |= set() if player is not None and player.may_fly else {"fly"}
    hidden |= set() if _in_survival(world) else set(_FOR_SURVIVORS)
    rows = [row for row in rows if row[0][0] not in hidden]
    return help_lines(world.resource(Input), rows, world.resource(Devices).using_pad)


def _in_survival(world: World) -> bool:
    return (mode := world.try_resource(GameMode)) is not None and mode.name == "survival"


def _paint_crosshair(canvas: Canvas) -> None:
    x, y = canvas.center
    for grow, color in ((0.5, (0.0, 0.0, 0.0, 0.35)), (0.0, WHITE)):
        canvas.rectangle(x - 4.5 - grow, y - 0.5 - grow, 9 + 2 * grow, 1 + 2 * grow, color)
        canvas.rectangle(x - 0.5 - grow, y - 4.5 - grow, 1 + 2 * grow, 9 + 2 * grow, color)


def _paint_hotbar(canvas: Canvas, bar: Hotbar, icons: BlockIcons) -> None:
    if not bar.slots:
        return
    width = len(bar.slots) * SLOT_SIZE + 2
    left, top = (canvas.width - width) // 2, canvas.height - SLOT_SIZE - 8
    canvas.panel(left, top, width, SLOT_SIZE + 2)
    for slot, name in enumerate(bar.slots):
        x, chosen = left + 1 + slot * SLOT_SIZE, slot == bar.selected
        canvas.panel(x + 1, top + 2, SLOT_SIZE - 2, SLOT_SIZE - 2, "hovered" if chosen else "control")
        if chosen:
            canvas.outline(x, top + 1, SLOT_SIZE, SLOT_SIZE, "accent")
        icons.paint(canvas, x + 3, top + 4, name)
    title = ellipsize(icons.title(bar.slots[bar.selected % len(bar.slots)]), width)
    canvas.label(canvas.width // 2, top - LINE_HEIGHT - 6, title, align=0.5)


def _paint_pause(canvas: Canvas, lines: HelpLines) -> None:
    canvas.rectangle(0, 0, canvas.width + 1, canvas.height + 1, "backdrop")
    width, height = help_card_size(lines)
    middle, top = canvas.width // 2, max((canvas.height - height) // 2, 50)
    canvas.text(middle, top - 46, "Paused", align=0.5, size=2)
    canvas.text(middle, top - 20, "Click to go on", "muted", align=0.5)
    paint_help_card(canvas, lines, middle - width // 2, top)
