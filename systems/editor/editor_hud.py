"""Prop mode's help, the selected prop's numbers, and the unsaved marker."""

from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.editor.editor import Editor, prop_title
from ecsworld.errors import printable
from ecsworld.hud.help_card import help_lines, key_titles, paint_help_card
from ecsworld.live_reload.live_scene import LiveScene
from ecsworld.scene.editing.rewriting import format_value
from ecsworld.scene.spec import PropSpec
from ecsworld.scene_copies.copies import SceneCopies
from ecsworld.theme import ACCENT, MUTED, WHITE
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT

_SAVE = "prop_mode:modifier", "prop_mode:save"
_SHARED_HELP = (
    (("prop_mode:turn_left", "prop_mode:turn_right"), "Turn, or wheel"),
    (("prop_mode:shrink", "prop_mode:grow"), "Resize"),
    (("prop_mode:modifier",), "Finer steps"),
)
DRAG_HELP = ((("prop_mode:carry",), "Put down"), (("prop_mode:put_back",), "Put back"), *_SHARED_HELP)
HELP = (
    (("prop_mode:carry",), "Pick up"),
    (("prop_mode:nudge_away", "prop_mode:nudge_left", "prop_mode:nudge_nearer", "prop_mode:nudge_right"), "Nudge"),
    (("prop_mode:nudge_down", "prop_mode:nudge_up"), "Lower, raise"),
    *_SHARED_HELP,
    (("prop_mode:duplicate",), "Duplicate"),
    (("prop_mode:delete",), "Delete"),
    (("prop_mode:undo", "prop_mode:redo"), "Undo, redo"),
    (_SAVE, "Save"),
    (("prop_mode",), "Back to blocks"),
)
_SHOWN_KEYS = ("position", "rotation", "height", "scale")


def editor_hud(world: World, dt: float) -> None:
    state, document = world.resource(Hud), world.resource(LiveScene).document
    if not state.visible:
        return
    canvas, actions, editor = world.resource(Canvas), world.resource(Input), world.resource(Editor)
    if document is not None and ((unsaved := document.unsaved) or editor.active):
        name = printable(document.path.name)
        marker = f"{name} · unsaved · {key_titles(actions, *_SAVE)}" if unsaved else name
        color = ACCENT if unsaved else MUTED
        canvas.layer("unsaved", marker, lambda: canvas.label(canvas.width - 6, 6, marker, color, align=1))
    if not editor.active or world.resource(Time).paused:
        return
    if not state.debug:
        controls = help_lines(actions, HELP if editor.drag is None else DRAG_HELP)
        canvas.layer("prop keys", controls, lambda: paint_help_card(canvas, controls, 6, 6))
    lines = "Prop mode", f"{'Aim at a prop, or drop' if document else 'Drop'} a model file on the window"
    if (spec := editor.spec) is not None:
        numbers = [f"{key} {format_value(spec.raw_table[key])}" for key in _SHOWN_KEYS if key in spec.raw_table]
        group = world.resource(SceneCopies).groups.get(editor.selected) if editor.selected else None
        title = prop_title(spec) + ("" if group is None else f" · {len(group.ids):,} in all")
        lines = title, " · ".join(numbers) or (printable(spec.model.name) if isinstance(spec, PropSpec) else "No model")
    canvas.layer("selected", lines, lambda: _paint_selected(canvas, *lines))


def _paint_selected(canvas: Canvas, heading: str, details: str) -> None:
    middle, top = canvas.width // 2, canvas.height - LINE_HEIGHT - 11
    canvas.label(middle, top - LINE_HEIGHT - 5, heading, ACCENT, align=0.5)
    canvas.label(middle, top, details, WHITE, align=0.5)
