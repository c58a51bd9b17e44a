import pytest


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my wörld #1%.world"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ECSWORLD_HOME", str(folder))
    return folder
