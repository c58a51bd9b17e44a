"""Applies the user's settings file."""

from ecsworld.ecs.world import World
from ecsworld.paths import config_folder


def open_preferences(world: World) -> None:
    from ecsworld.controls.settings_file.preferences import Preferences

    if (preferences := world.try_resource(Preferences)) is not None:
        preferences.open(config_folder() / "settings.toml")
