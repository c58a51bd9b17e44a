"""The `interface` part."""

from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.hud.anchor_layout import ElementLayout
from ecsworld.hud.block_icons import BlockIcons
from ecsworld.hud.debug_report import DebugReport
from ecsworld.systems.hud.debug_overlay import debug_overlay
from ecsworld.systems.hud.hud import hud, hud_keys, message_timeout
from ecsworld.systems.hud.hud_elements import hud_elements
from ecsworld.systems.hud.outline import outline
from ecsworld.systems.hud.picture_key import picture_key
from ecsworld.systems.render.present import pictures, post_processing, present

requires = ("ecsworld.controls", "ecsworld.rendering")


def setup(app: App) -> None:
    app.add_resource(DebugReport())
    provide_all(app, ElementLayout, BlockIcons)
    app.add_system(hud_keys, Stage.INPUT, after="input")
    app.add_system(picture_key, Stage.INPUT, after="input")
    app.add_system(message_timeout, Stage.TRANSFORM)
    app.add_system(outline, Stage.UI, after=pictures, before=post_processing)
    app.add_system(hud, Stage.UI, after=post_processing, before=present)
    app.add_system(debug_overlay, Stage.UI, after=hud, before=present)
    app.add_system(hud_elements, Stage.UI, after=debug_overlay, before=present)
