"""Lines that show bodies, colliders, zones and routes."""

from ecsworld.core.app import App
from ecsworld.core.input import Input
from ecsworld.core.providing import provide_all
from ecsworld.debug_view.collider_lines import ColliderLines
from ecsworld.debug_view.line_pass import LinePass
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.debug_view.debug_legend import debug_legend
from ecsworld.systems.debug_view.debug_lines import debug_lines
from ecsworld.systems.debug_view.debug_view_key import debug_view_key
from ecsworld.systems.render.present import pictures, post_processing, present

requires = ("ecsworld.controls", "ecsworld.rendering")


def setup(app: App) -> None:
    provide_all(app, ColliderLines, LinePass)
    app.resource(Input).add_spare_action("debug_view", "f4")
    app.add_system(debug_view_key, Stage.INPUT, after="input")
    app.add_system(debug_lines, Stage.UI, before=pictures)
    app.add_system(debug_legend, Stage.UI, after=post_processing, before=present)
