"""Opens saved worlds quickly: the real parts that saving touches, with no OpenGL."""

import sqlite3
from contextlib import closing, contextmanager

from ecsworld import Hud
from ecsworld.launch import Launch, build_app
from ecsworld.sandbox import PARTS

KEPT = ("core", "controls", "hierarchy", "voxels", "models", "collision", "bodies", "scene", "player", "saving")


@contextmanager
def opened(path, *setups, lockstep=True, also=(), **options):
    """The setups make one plugin, called mod."""

    def mod(app):
        for setup in setups:
            setup(app)

    options = {"terrain": None if path.exists() else "flat", "plugins": [mod] * bool(setups), **options}
    without = [part for part in PARTS if part not in (*KEPT, *also)]
    with closing(build_app(Launch(radius=1, world=path, without=without, **options), lockstep)) as app:
        app.start()
        yield app


def registering(*kinds):
    return lambda app: [app.add_component(kind) for kind in kinds]


def only(app, kind):
    ((entity, (component,)),) = app.world.query(kind)
    return entity, component


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def on_screen(app):
    return " ".join(message.text for message in app.resource(Hud).messages)
