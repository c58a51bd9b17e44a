"""The heads-up display, F2 and F3."""

from ecsworld.app import App
from ecsworld.ecs.schedule import Stage
from ecsworld.resources.providing import provide_all
from ecsworld.systems.debug_overlay import DebugReport, debug_overlay
from ecsworld.systems.hud import hud, hud_keys
from ecsworld.systems.hud_elements import ElementLayout, hud_elements
from ecsworld.systems.outline import outline
from ecsworld.systems.pictures import picture_key, pictures
from ecsworld.systems.present import post_processing, present
from ecsworld.ui.icons import BlockIcons

requires = ("ecsworld.controls", "ecsworld.rendering")


def setup(app: App) -> None:
    app.add_resource(DebugReport())
    provide_all(app, ElementLayout, BlockIcons)
    app.add_system(hud_keys, Stage.INPUT, after="input")
    app.add_system(picture_key, Stage.INPUT, after="input")
    app.add_system(outline, Stage.UI, after=pictures, before=post_processing)
    app.add_system(hud, Stage.UI, after=post_processing, before=present)
    app.add_system(debug_overlay, Stage.UI, after=hud, before=present)
    app.add_system(hud_elements, Stage.UI, after=debug_overlay, before=present)
