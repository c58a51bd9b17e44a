import pytest
from saved_project import SavedProject

from ecsworld.files.names import on_disk


@pytest.fixture
def path(tmp_path):
    return tmp_path / on_disk("my wörld #1%.world")


@pytest.fixture
def project(tmp_path):
    yield (made := SavedProject(tmp_path))
    made.close()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ECSWORLD_HOME", str(folder))
    return folder
