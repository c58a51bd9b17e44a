"""The copies that a scene's repeat and scatter make."""

from ecsworld.core.app import App
from ecsworld.core.events import Started, StartFinished
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.scene.events import LeavingScene
from ecsworld.scene_copies.copies import SceneCopies
from ecsworld.scene_copies.events import CopiesChanged
from ecsworld.scene_copies.following import ReshapedChunks
from ecsworld.scene_copies.scheduling import CopyScheduler
from ecsworld.systems.props.props import props
from ecsworld.systems.scene_copies.copying import (
    note_start,
    place_at_start,
    recheck_ground,
    remove_copies,
    scene_copies,
)

requires = ("ecsworld.scene",)


def setup(app: App) -> None:
    provide_all(app, SceneCopies, CopyScheduler, ReshapedChunks)
    app.on(Started, place_at_start)
    app.on(StartFinished, note_start)
    app.on(CopiesChanged, recheck_ground)
    app.on(LeavingScene, remove_copies)
    app.add_system(scene_copies, Stage.TRANSFORM, before=props)
