"""Prop mode's keys."""

from ecsworld.components.player import Aim
from ecsworld.controls.bindings import BUILDING_ACTIONS
from ecsworld.core.faults import SHOWN_FOR
from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.editor import picking
from ecsworld.editor.editor import Editor, EditorInputState
from ecsworld.editor.picking import ViewRay
from ecsworld.errors import EcsworldError
from ecsworld.live_reload.live_scene import LiveScene
from ecsworld.maths import Vec3
from ecsworld.player.builder import is_builder
from ecsworld.player.local import local_component
from ecsworld.scene.editing.document import SceneDocument

# Each is the usual step, and the fine one with the modifier held.
NUDGE = 0.25, 0.05
TURN = 15.0, 1.0
RESIZE = 1.1, 1.01
REPEAT_DELAY, REPEAT_INTERVAL = 0.35, 0.07
"""Seconds."""
_ADJUSTMENTS = (
    ("prop_mode:nudge_nearer", "prop_mode:nudge_away"),
    ("prop_mode:nudge_left", "prop_mode:nudge_right"),
    ("prop_mode:nudge_down", "prop_mode:nudge_up"),
    ("prop_mode:turn_right", "prop_mode:turn_left"),
    ("prop_mode:shrink", "prop_mode:grow"),
)


def prop_editing(world: World, dt: float) -> None:
    actions, editor, hud = world.resource(Input), world.resource(Editor), world.resource(Hud)
    document, paused = world.resource(LiveScene).document, world.resource(Time).paused
    try:
        # Otherwise Ctrl+S is a sprint backwards.
        saving = editor.active or (document is not None and document.unsaved)
        if saving and actions.held("prop_mode:modifier") and actions.pressed("prop_mode:save"):
            actions.consume("prop_mode:save")
            outcome = editor.command(SceneDocument.save)
            hud.say(outcome, max(3.0, len(outcome) / 8))
        asked = actions.pressed("prop_mode") and not actions.held("prop_mode:switch_window") and not paused
        if (asked or editor.active) and (asked if is_builder(world) else editor.active):
            _toggle(world, editor)
        if editor.active and not paused and (ray := picking.view_ray(world)) is not None:
            _edit(world, editor, ray)
    except EcsworldError as error:
        if all(message.text != str(error) for message in hud.messages):
            hud.say(str(error), min(max(3.0, len(str(error)) / 8), 2 * SHOWN_FOR))
    if hud.editing != editor.active:
        hud.editing = editor.active
        actions.muted = actions.muted | BUILDING_ACTIONS if editor.active else actions.muted - BUILDING_ACTIONS


def prop_mode_aiming(world: World, dt: float) -> None:
    if world.resource(Editor).active and (aim := local_component(world, Aim)) is not None:
        aim.found = None


def _toggle(world: World, editor: Editor) -> None:
    editor.active = not editor.active
    editor.end_drag()
    state = world.resource(EditorInputState)
    editor.selected = state.ray = state.aimed = state.repeat_at = None


def _edit(world: World, editor: Editor, ray: ViewRay) -> None:
    actions, state, hud = world.resource(Input), world.resource(EditorInputState), world.resource(Hud)
    if editor.spec is None:
        editor.selected = editor.drag = None
    view_moved, state.ray = not ray.is_close_to(state.ray), ray
    if editor.drag is None:
        # Only looking selects: a nudged prop may leave the crosshair, and a deleted one uncover another.
        aimed = picking.aimed_prop(world, ray)
        if view_moved and aimed and state.repeat_at is None and (aimed != state.aimed or editor.selected is None):
            editor.select(aimed)
        state.aimed = aimed
    elif (view_moved or editor.drag.changes) and editor.selected is not None and (spec := editor.spec) is not None:
        editor.drag_to(picking.drop_point(world, ray, editor.drag.distance, editor.carried, len(spec.position) == 2))

    if actions.pressed("prop_mode:carry"):
        if editor.drag is None:
            if editor.selected is None and state.aimed is not None:
                editor.select(state.aimed)
            editor.start_drag(ray.eye)
        else:
            editor.end_drag()
    elif actions.pressed("prop_mode:put_back"):
        editor.end_drag(keep=False)
    elif actions.pressed("prop_mode:duplicate"):
        editor.duplicate(ray.right)
    elif actions.pressed("prop_mode:delete"):
        hud.say(f"Deleted {editor.delete()}", 3)
    elif actions.pressed("prop_mode:redo") or (actions.pressed("prop_mode:undo") and actions.held("prop_mode:reverse")):
        hud.say(editor.command(SceneDocument.redo), 3)
    elif actions.pressed("prop_mode:undo"):
        hud.say(editor.command(SceneDocument.undo), 3)
    else:
        _adjust(world, editor, ray)


def _adjust(world: World, editor: Editor, ray: ViewRay) -> None:
    actions, state, now = world.resource(Input), world.resource(EditorInputState), world.resource(Time).elapsed
    away, right, up, turn, grow = axes = [actions.axis(*pair) for pair in _ADJUSTMENTS]
    fresh = any(actions.pressed(action) for pair in _ADJUSTMENTS for action in pair)
    if not any(axes):
        state.repeat_at = None
    if not any(axes) or not (fresh or (state.repeat_at is not None and now >= state.repeat_at)):
        return
    state.repeat_at = now + (REPEAT_DELAY if fresh else REPEAT_INTERVAL)
    fine = actions.held("prop_mode:modifier")
    if turn:
        editor.turn(turn * TURN[fine], not fresh)
    if grow:
        editor.resize(RESIZE[fine] ** grow, not fresh)
    if (away or right or up) and editor.drag is None:
        editor.move((ray.ahead * away + ray.right * right + Vec3(0, up, 0)) * NUDGE[fine], not fresh)
