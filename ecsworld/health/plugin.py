"""The `health` part: Health, and the events that lower it."""

from ecsworld.components import Health
from ecsworld.core.app import App
from ecsworld.core.last_handlers import on_last
from ecsworld.health.events import Damage
from ecsworld.systems.health.damage import apply_damage


def setup(app: App) -> None:
    app.add_component(Health)
    on_last(app, Damage, apply_damage)
