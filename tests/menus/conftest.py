"""A run of `ecsworld play` that a test can step."""

from contextlib import closing

import pytest

from ecsworld.cli.session import PlaySession
from ecsworld.core.screen import Screen
from ecsworld.gpu.device import check_errors
from ecsworld.launch import Launch
from ecsworld.warmup import warm_up
from ecsworld.window.context import open_window


class Evening:
    """What `play` does, a tick at a time and with no display."""

    def __init__(self, session):
        self.session = session

    @property
    def world(self):
        return self.session.app.world

    def tick(self):
        self.session.app.tick()
        if self.world.resource(Screen).closing:
            self.session.switch_world()
            self.session.app.tick()
        check_errors()


@pytest.fixture
def evening(tmp_path, monkeypatch):
    monkeypatch.setenv("ECSWORLD_HOME", str(tmp_path / "home"))
    launch = Launch(3, 1, "low", (200, 150), terrain="flat", world=tmp_path / "outside.world")
    with closing(open_window()), closing(PlaySession(launch, lockstep=True)) as session:
        warm_up()
        yield Evening(session)
