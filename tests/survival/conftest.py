import pytest


@pytest.fixture
def game(new_game):
    """In survival, at (0.5, 64, 0.5) on flat grass, facing north."""
    game = new_game(mode="survival")
    game.tick()
    return game
