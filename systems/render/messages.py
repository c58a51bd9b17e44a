"""Draws the HUD's messages. It is the renderer's job, so that they show whatever else a game has removed."""

from ecsworld.controls.modals import Modals
from ecsworld.core.hud import Hud
from ecsworld.core.pending_work import PendingWork
from ecsworld.ecs.world import World
from ecsworld.render.message_lines import ABOVE_HOTBAR, MESSAGE_HEIGHT, message_lines
from ecsworld.ui.canvas import Canvas

_MARGIN = 4


def messages(world: World, dt: float) -> None:
    hud, pending = world.resource(Hud), world.resource(PendingWork)
    if not (hud.messages or pending.get("models") or pending.get("props")) or "messages" in hud.covered:
        return
    canvas, modals = world.resource(Canvas), world.try_resource(Modals)
    screen = None if modals is None else modals.top
    if not hud.visible and screen is None:
        return
    lines = message_lines(hud, canvas.width)
    if pending.get("models"):
        lines.append((f"Loading models: {pending['models']} to go", "text"))
    elif pending.get("props"):
        lines.append((f"Placing props: {pending['props']:,} to go", "text"))
    if screen is None:
        top = canvas.height - ABOVE_HOTBAR - len(lines) * MESSAGE_HEIGHT
    else:
        lines = lines[: canvas.height // 2 // MESSAGE_HEIGHT]
        bottom = canvas.height - (_MARGIN if "hotbar" in hud.covered else ABOVE_HOTBAR)
        top = _MARGIN if "bottom" in screen.anchor else bottom - len(lines) * MESSAGE_HEIGHT

    def paint() -> None:
        for number, (line, color) in enumerate(lines):
            canvas.label(6, top + number * MESSAGE_HEIGHT, line, color)

    canvas.layer("messages", (top, *lines), paint, order=0 if screen is None else 2)
