"""Prop mode's keys."""

from ecsworld.core.faults import SHOWN_FOR
from ecsworld.core.hud import Hud
from ecsworld.core.input import Input
from ecsworld.core.time import Time
from ecsworld.ecs.world import World
from ecsworld.editor import pointing
from ecsworld.editor.editor import Editor
from ecsworld.editor.input_state import EditorInputState
from ecsworld.editor.pointing import Sight
from ecsworld.errors import EcsworldError
from ecsworld.live_reload.live_scene import LiveScene
from ecsworld.maths import Vec3
from ecsworld.player.aim import Aim
from ecsworld.scene.editing.document import SceneDocument

# Plain, and with the modifier held.
NUDGE = 0.25, 0.05
TURN = 15.0, 1.0
GROWTH = 1.1, 1.01
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.07
"""Seconds."""
BUILDING = {"break", "place", "pick", "previous_slot", "next_slot", "previous_block", "next_block"}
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
        # Elsewhere these keys are a sprint backwards.
        saving = editor.active or (document is not None and document.unsaved)
        if saving and actions.held("prop_mode:modifier") and actions.pressed("prop_mode:save"):
            actions.consume("prop_mode:save")
            outcome = editor.command(SceneDocument.save)
            hud.say(outcome, max(3.0, len(outcome) / 8))
        if actions.pressed("prop_mode") and not actions.held("prop_mode:switch_window") and not paused:
            _toggle(world, editor)
        if editor.active and not paused and (sight := pointing.sight(world)) is not None:
            _handle(world, editor, sight)
    except EcsworldError as error:
        if all(message.text != str(error) for message in hud.messages):
            hud.say(str(error), min(max(3.0, len(str(error)) / 8), 2 * SHOWN_FOR))
    if hud.editing != editor.active:
        hud.editing = editor.active
        actions.muted = actions.muted | BUILDING if editor.active else actions.muted - BUILDING


def prop_mode_aiming(world: World, dt: float) -> None:
    if world.resource(Editor).active:
        aim = world.resource(Aim)
        aim.hit = aim.prop = aim.ray = None


def _toggle(world: World, editor: Editor) -> None:
    editor.active = not editor.active
    editor.put_down()
    state = world.resource(EditorInputState)
    editor.selected = state.sight = state.aimed = state.repeat_at = None


def _handle(world: World, editor: Editor, sight: Sight) -> None:
    actions, state, hud = world.resource(Input), world.resource(EditorInputState), world.resource(Hud)
    if editor.spec is None:
        editor.selected = editor.carry = None
    looked, state.sight = not sight.is_like(state.sight), sight
    if editor.carry is None:
        # Only looking selects: a nudged prop may leave the crosshair, and a deleted one uncover another.
        aimed = pointing.aimed_prop(world, sight)
        if looked and aimed and state.repeat_at is None and (aimed != state.aimed or editor.selected is None):
            editor.selected = aimed
        state.aimed = aimed
    elif (looked or editor.carry.changes) and editor.selected is not None and (spec := editor.spec) is not None:
        editor.carry_to(pointing.footing(world, sight, editor.carry.distance, editor.selected, len(spec.position) == 2))

    if actions.pressed("prop_mode:carry"):
        if editor.carry is None:
            editor.selected = editor.selected or state.aimed
            editor.pick_up(sight.eye)
        else:
            editor.put_down()
    elif actions.pressed("prop_mode:put_back"):
        editor.put_down(keep=False)
    elif actions.pressed("prop_mode:duplicate"):
        editor.duplicate(sight.right)
    elif actions.pressed("prop_mode:delete"):
        hud.say(f"Deleted {editor.delete()}", 3)
    elif actions.pressed("prop_mode:redo") or (actions.pressed("prop_mode:undo") and actions.held("prop_mode:reverse")):
        hud.say(editor.command(SceneDocument.redo), 3)
    elif actions.pressed("prop_mode:undo"):
        hud.say(editor.command(SceneDocument.undo), 3)
    else:
        _adjust(world, editor, sight)


def _adjust(world: World, editor: Editor, sight: Sight) -> None:
    actions, state, now = world.resource(Input), world.resource(EditorInputState), world.resource(Time).elapsed
    away, right, up, turn, grow = axes = [actions.axis(*pair) for pair in _ADJUSTMENTS]
    fresh = any(actions.pressed(action) for pair in _ADJUSTMENTS for action in pair)
    if not any(axes):
        state.repeat_at = None
    if not any(axes) or not (fresh or (state.repeat_at is not None and now >= state.repeat_at)):
        return
    state.repeat_at = now + (REPEAT_AFTER if fresh else REPEAT_EVERY)
    fine = actions.held("prop_mode:modifier")
    if turn:
        editor.turn(turn * TURN[fine], not fresh)
    if grow:
        editor.resize(GROWTH[fine] ** grow, not fresh)
    if (away or right or up) and editor.carry is None:
        editor.move((sight.ahead * away + sight.right * right + Vec3(0, up, 0)) * NUDGE[fine], not fresh)
