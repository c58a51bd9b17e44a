"""The viewer's line of help, with the name of the clip that is playing."""

from ecsworld.components import Animation
from ecsworld.ecs.world import World
from ecsworld.theme import MUTED
from ecsworld.ui.canvas import Canvas
from ecsworld.viewer.subject import ViewerSubject


def caption(world: World, dt: float) -> None:
    canvas, names = world.resource(Canvas), world.resource(ViewerSubject).clip_names
    text = "Drag to turn, scroll to zoom" + ", space for the next clip" * bool(names)
    for _, (playing,) in world.query(Animation):
        text += f": {names[int(playing.clip)]}"
    canvas.layer("caption", text, lambda: canvas.label(canvas.width // 2, canvas.height - 22, text, MUTED, 0.5))
