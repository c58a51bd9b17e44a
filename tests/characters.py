"""A model with a character's clips."""

from render_fixtures import cube, model

from ecsworld import AnimationFinished

LENGTHS = {"Idle": 1, "Walk": 1, "Run": 1, "Jump": 1, "Attack": 0.5, "Die": 0.5}


def character(folder, name="character.glb", clips=LENGTHS, **material):
    """A red cube that stands on its origin. Each clip raises it by 0.1."""
    b = model(cube((0, 0.25, 0), 0.5), **material)
    for clip, length in clips.items():
        b.document.animations[b.clip(0, "translation", [0, length], [(0, 0, 0), (0, 0.1, 0)])].name = clip
    return b.write(folder / name)


def finishes(events):
    """A plugin that lists each AnimationFinished."""
    return lambda app: app.on(AnimationFinished, events.append)
