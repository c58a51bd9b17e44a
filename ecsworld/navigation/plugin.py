"""Agents that find their way."""

from ecsworld.components import NavAgent
from ecsworld.core.app import App
from ecsworld.core.providing import provide_all
from ecsworld.ecs.schedule import Stage
from ecsworld.navigation.agent_table import AgentTable
from ecsworld.navigation.api import Navigation
from ecsworld.navigation.graph_store import GraphStore
from ecsworld.navigation.navigator import Navigator
from ecsworld.systems.bodies.physics import physics
from ecsworld.systems.navigation.agent_clips import agent_clips
from ecsworld.systems.navigation.navigation import agent_removed, navigation
from ecsworld.systems.props.animation import animation

requires = ("ecsworld.bodies",)


def setup(app: App) -> None:
    provide_all(app, AgentTable, GraphStore, Navigator)
    app.provide(Navigation, lambda world: Navigation(world.resource(Navigator)))
    app.add_component(NavAgent)
    app.on_remove(NavAgent, agent_removed)
    app.add_system(navigation, Stage.FIXED_UPDATE, before=physics)
    app.add_system(agent_clips, Stage.UPDATE, after=animation)
