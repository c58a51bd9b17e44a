"""The `interface` part."""

from ecsworld.components import Body, Label, Prop, Transform
from ecsworld.controls.modals import Modals
from ecsworld.core.app import App
from ecsworld.core.change_tracking import on_swap_many, track_changes
from ecsworld.core.providing import provide_all
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.hud.debug_report import DebugReport
from ecsworld.hud.elements import HudElements
from ecsworld.hud.help_card import ToolHelp
from ecsworld.hud.labels import Labels
from ecsworld.props.events import PropsBuilt
from ecsworld.systems.hud.debug_overlay import debug_overlay
from ecsworld.systems.hud.hud import hud, hud_keys
from ecsworld.systems.hud.hud_elements import hud_elements
from ecsworld.systems.hud.labels import label_removed, labels, labels_moved
from ecsworld.systems.hud.outline import outline
from ecsworld.systems.hud.picture_key import picture_key
from ecsworld.systems.render.messages import messages
from ecsworld.systems.render.present import pictures, post_processing, present

requires = ("ecsworld.screens", "ecsworld.rendering")


def setup(app: App) -> None:
    app.add_resource(DebugReport())
    app.add_component(Label)
    provide_all(app, HudElements, Labels, ToolHelp)
    modals = app.resource(Modals)
    modals.overlay = app.resource(HudElements)
    app.resource(Ownership).on_revoke(lambda: setattr(modals, "overlay", None))
    track_changes(app, Label, lambda world: world.resource(Labels).changed)
    app.on_remove(Label, label_removed)
    for kind in (Transform, Body, Prop):
        on_swap_many(app, kind, labels_moved)
    app.on(PropsBuilt, lambda world, event: labels_moved(world, event.props))
    app.add_system(hud_keys, Stage.INPUT, after="input")
    app.add_system(picture_key, Stage.INPUT, after="input")
    app.add_system(outline, Stage.UI, after=pictures, before=post_processing)
    app.add_system(labels, Stage.UI, name="label_drawing", after=post_processing, before=messages)
    app.add_system(hud, Stage.UI, after=labels, before=messages)
    app.add_system(debug_overlay, Stage.UI, after=messages, before=present)
    app.add_system(hud_elements, Stage.UI, after=debug_overlay, before=present)
