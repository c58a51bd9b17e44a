"""`ecsworld systems`: lists the systems in running order."""

from contextlib import closing

from ecsworld.ecs.schedule import Schedule
from ecsworld.errors import printable
from ecsworld.launch import Launch, build_app


def run_systems(launch: Launch) -> None:
    with closing(build_app(launch, lockstep=True)) as app:
        systems = [system for stage in app.resource(Schedule).order().values() for system in stage]
    rows = [("Stage", "System", "Plugin"), *((s.stage.name, s.name, s.owner) for s in systems)]
    width = max(len(name) for _, name, _ in rows)
    for stage, name, owner in rows:
        print(printable(f"{stage:<14}{name:<{width + 2}}{owner}"))
