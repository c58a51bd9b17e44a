"""The `avatar` part."""

from ecsworld.avatar.hand import Hand, HandMesh
from ecsworld.blocks.events import BlockBroken, BlockPlaced, BlockUsed
from ecsworld.core.app import App
from ecsworld.core.input import Input
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.player.events import BlockStruck
from ecsworld.systems.avatar.hand import hand, hand_motion
from ecsworld.systems.avatar.third_person import ThirdPersonKey, default_avatar, swing
from ecsworld.systems.player.avatars import avatar_models
from ecsworld.systems.render.present import pictures, post_processing

requires = ("ecsworld.player", "ecsworld.rendering")


def setup(app: App) -> None:
    provide_all(app, Hand, HandMesh)
    app.resource(Input).add_spare_action("third_person", "f5", "pad_right_stick")
    app.on(BlockBroken, swing)
    app.on(BlockPlaced, swing)
    app.on(BlockUsed, swing)
    app.on(BlockStruck, swing)
    app.add_system(ThirdPersonKey(), Stage.INPUT, name="third_person_key", after="input")
    app.add_system(default_avatar, Stage.TRANSFORM, after="scene_avatar", before=avatar_models)
    app.add_system(hand_motion, Stage.UPDATE, after="hotbar")
    app.add_system(hand, Stage.UI, name="hand_drawing", after=pictures, before=post_processing)
