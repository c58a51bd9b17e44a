from contextlib import closing

import pytest

from ecsworld import App


@pytest.fixture
def app():
    with closing(App()) as app:
        yield app


@pytest.fixture
def world(app):
    return app.world
