"""The `map` part."""

from ecsworld.controls.modals import Modals
from ecsworld.core.app import App
from ecsworld.core.input import Input
from ecsworld.core.providing import provide_all
from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.schedule import Stage
from ecsworld.systems.render.present import post_processing, present
from ecsworld.systems.world_map.drawing import map_drawing, map_painting, map_tiles
from ecsworld.systems.world_map.steering import map_keys, map_steering, screen_for_key, stop_map
from ecsworld.world_map.bindings import MAP_KEYS, OPEN
from ecsworld.world_map.pictures import MapPictures
from ecsworld.world_map.view import MapViewport

requires = ("ecsworld.horizon", "ecsworld.screens")


def setup(app: App) -> None:
    provide_all(app, MapViewport, MapPictures)
    actions = app.resource(Input)
    actions.add_spare_action(OPEN, "m")
    for action, keys in MAP_KEYS.items():
        actions.add_action(action, *keys)
    app.resource(Modals).open_on(OPEN, lambda: screen_for_key(app.world))
    app.add_system(map_keys, Stage.INPUT, before="input")
    app.add_system(map_steering, Stage.TRANSFORM, before="screen_updates")
    app.add_system(map_tiles, Stage.MESHING, before="horizon_building")
    app.add_system(map_painting, Stage.UPLOAD)

    app.add_system(map_drawing, Stage.UI, after=post_processing, before=present)
    app.resource(Ownership).on_revoke(lambda: stop_map(app.world))
