"""Players that walk, fly, dig and build, and the camera at their eyes."""

from ecsworld.components import Controlled, Follow, Intent, Player
from ecsworld.components.player import Avatar
from ecsworld.core.app import App
from ecsworld.core.events import Started
from ecsworld.core.input import Input
from ecsworld.ecs.schedule import Stage
from ecsworld.player.avatars import put_on
from ecsworld.systems.bodies.physics import physics
from ecsworld.systems.bodies.riding import riding
from ecsworld.systems.controls.pause import pause
from ecsworld.systems.hierarchy.transforms import transforms
from ecsworld.systems.hierarchy.view import view
from ecsworld.systems.player.aiming import aiming
from ecsworld.systems.player.avatars import SceneAvatar, avatar_models, avatar_poses
from ecsworld.systems.player.building import building
from ecsworld.systems.player.eyes import eyes
from ecsworld.systems.player.follow import follow, follow_added, follow_removed
from ecsworld.systems.player.hotbar import hotbar
from ecsworld.systems.player.intent import control_added, control_removed, write_intent
from ecsworld.systems.player.look import look
from ecsworld.systems.player.movement import movement
from ecsworld.systems.player.noclip_key import noclip_key
from ecsworld.systems.player.own_model import own_model
from ecsworld.systems.player.spawning import intent_added, player_added, rescue, spawn_player
from ecsworld.systems.player.unburying import UnburyPlayers
from ecsworld.systems.props.posing import posing
from ecsworld.systems.props.props import props

requires = ("ecsworld.controls", "ecsworld.voxels", "ecsworld.bodies")


def setup(app: App) -> None:
    app.add_component(Intent)
    app.add_component(Controlled)
    app.add_component(Follow)
    app.add_component(Avatar)
    app.on_add(Avatar, put_on)
    app.on_add(Follow, follow_added)
    app.on_remove(Follow, follow_removed)
    app.on_add(Player, player_added)
    app.on_add(Intent, intent_added)
    app.on_add(Controlled, control_added)
    app.on_remove(Controlled, control_removed)
    app.on(Started, spawn_player)
    # A script may have spawned some before it added this part.
    for entity, (player,) in app.world.query(Player):
        player_added(app.world, entity, player)
    for entity, (following,) in app.world.query(Follow):
        follow_added(app.world, entity, following)
    for entity, (avatar,) in app.world.query(Avatar):
        put_on(app.world, entity, avatar)

    app.add_system(look, Stage.INPUT, after=pause)
    app.add_system(write_intent, Stage.INPUT, name="intent", after=look)
    app.resource(Input).add_spare_action("noclip", "n")
    app.add_system(noclip_key, Stage.INPUT, after="intent")
    app.add_system(movement, Stage.FIXED_UPDATE, before=physics)
    app.add_system(rescue, Stage.UPDATE)
    app.add_system(aiming, Stage.UPDATE)
    app.add_system(hotbar, Stage.UPDATE, after=aiming)
    app.add_system(building, Stage.UPDATE, after=hotbar)
    app.add_system(UnburyPlayers(), Stage.TRANSFORM, name="unbury_players", after=riding)
    app.add_system(eyes, Stage.TRANSFORM, after="unbury_players", before=transforms)
    app.add_system(follow, Stage.TRANSFORM, name="follow_cameras", after=eyes, before=transforms)
    app.add_system(SceneAvatar(), Stage.TRANSFORM, name="scene_avatar", before=avatar_models)
    app.add_system(avatar_models, Stage.TRANSFORM, before=props)
    app.add_system(avatar_poses, Stage.TRANSFORM, after=props, before=posing)
    app.add_system(own_model, Stage.TRANSFORM, after=view)
