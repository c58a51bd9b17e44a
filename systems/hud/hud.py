"""The crosshair, the hotbar, messages, and the help card."""

from functools import partial

from ecsworld.blocks.ids import BlockIds
from ecsworld.components import Hotbar
from ecsworld.controls.modals import Modals
from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.hud.block_icons import BlockIcons
from ecsworld.hud.help_card import HELP_CARD_WIDTH, HelpRows, help_card_height, paint_help_card
from ecsworld.player.local import local_component, local_player
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT
from ecsworld.ui.theme import ACCENT, BACKDROP, ERROR, MUTED, WHITE, Rgba
from ecsworld.ui.wrapping import ellipsize, wrap_text

HELP_SECONDS = 20.0
SLOT_SIZE = 26
HELP_ROWS = (
    (("forward", "left", "back", "right"), "Walk"),
    (("jump",), "Jump, swim"),
    (("sprint",), "Sprint"),
    (("sneak",), "Sneak"),
    (("fly",), "Fly"),
    (("break",), "Break"),
    (("place",), "Place"),
    (("pick",), "Pick"),
    (("palette",), "All blocks"),
    (("undo", "redo"), "Undo, redo"),
    (("console",), "Commands"),
    (("prop_mode",), "Edit props"),
    (("picture",), "Save a picture"),
    (("debug",), "Details"),
    (("debug_view",), "Debug view"),
    (("pause",), "Pause"),
)
_WITHOUT_PLAYER = ("console", "picture", "debug", "debug_view", "pause")


def hud_keys(world: World, dt: float) -> None:
    actions, state = world.resource(Input), world.resource(Hud)
    state.debug ^= actions.pressed("debug")
    state.visible ^= actions.pressed("hide_hud")


def message_timeout(world: World, dt: float) -> None:
    """Removes messages when their time is up, whether or not frames are drawn."""
    state = world.resource(Hud)
    # One that a screen hides waits, so that it is not missed.
    if state.messages and not world.resource(Modals).hides("messages"):
        for message in state.messages:
            message.seconds -= dt
        state.messages = [message for message in state.messages if message.seconds > 0]


def hud(world: World, dt: float) -> None:
    state, time, canvas = world.resource(Hud), world.resource(Time), world.resource(Canvas)
    modals = world.resource(Modals)
    screen = modals.top
    if time.paused and screen is None:
        canvas.layer("paused", None, lambda: _paint_pause(canvas, world.resource(Input), _help_rows(world)))
    if not state.visible or (screen is not None and (time.paused or modals.hides("messages"))):
        return
    if local_player(world) is not None and screen is None and not time.paused:
        canvas.layer("crosshair", None, lambda: _paint_crosshair(canvas))
        early = time.elapsed < world.resource(StartOptions).elapsed + HELP_SECONDS
        if early and not state.debug and not state.editing and _help_fits(world, canvas):
            actions = world.resource(Input)
            canvas.layer("hint", modals.revision, lambda: paint_help_card(canvas, actions, _help_rows(world), 6, 6))
    bar = None if state.editing or modals.hides("hotbar") else local_component(world, Hotbar)
    if bar is not None and world.try_resource(BlockIds) is not None:
        icons = world.resource(BlockIcons)
        canvas.layer("hotbar", (*bar.slots, bar.selected, icons.version), partial(_paint_hotbar, canvas, bar, icons))
    pending = world.resource(PendingWork)
    texts = [(message.text, ERROR if message.pinned else WHITE) for message in state.messages]
    if pending.get("models"):
        texts.append((f"Loading models: {pending['models']} to go", WHITE))
    elif pending.get("props"):
        texts.append((f"Placing props: {pending['props']:,} to go", WHITE))
    if texts:
        canvas.layer("messages", tuple(texts), lambda: _paint_messages(canvas, texts))


def _help_rows(world: World) -> HelpRows:
    """Leaves out the actions of parts that are missing."""
    has_player = local_player(world) is not None
    rows = [row for row in HELP_ROWS if has_player or row[0][0] in _WITHOUT_PLAYER]
    return [row for row in rows if world.resource(Input).has(row[0][0])]


def _help_fits(world: World, canvas: Canvas) -> bool:
    """Messages matter more than the help card."""
    lines = sum(len(wrap_text(message.text, canvas.width - 24)) for message in world.resource(Hud).messages)
    return not lines or 6 + help_card_height(_help_rows(world)) <= _message_top(canvas, lines - 1)


def _message_top(canvas: Canvas, place: int) -> int:
    return canvas.height - SLOT_SIZE - 44 - place * (LINE_HEIGHT + 4)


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
        canvas.panel(x + 1, top + 2, SLOT_SIZE - 2, SLOT_SIZE - 2, (1.0, 1.0, 1.0, 0.24 if chosen else 0.09))
        if chosen:
            canvas.outline(x, top + 1, SLOT_SIZE, SLOT_SIZE, ACCENT)
        icons.paint(canvas, x + 3, top + 4, name)
    title = ellipsize(icons.title(bar.slots[bar.selected % len(bar.slots)]), width)
    canvas.label(canvas.width // 2, top - LINE_HEIGHT - 6, title, align=0.5)


def _paint_messages(canvas: Canvas, texts: list[tuple[str, Rgba]]) -> None:
    lines = [(line, color) for text, color in texts for line in wrap_text(text, canvas.width - 24)]
    for place, (line, color) in enumerate(reversed(lines)):
        if (top := _message_top(canvas, place)) < -LINE_HEIGHT:
            break
        canvas.label(6, top, line, color)


def _paint_pause(canvas: Canvas, actions: Input, controls: HelpRows) -> None:
    canvas.rectangle(0, 0, canvas.width + 1, canvas.height + 1, BACKDROP)
    middle, top = canvas.width // 2, (canvas.height - help_card_height(controls)) // 2
    canvas.text(middle, top - 46, "Paused", align=0.5, size=2)
    canvas.text(middle, top - 20, "Click to go on", MUTED, align=0.5)
    paint_help_card(canvas, actions, controls, middle - HELP_CARD_WIDTH // 2, top)
