import pytest
from live_scenes import Live


@pytest.fixture
def live(tmp_path, new_game):
    return Live(tmp_path, new_game)
