"""The pytest fixture that installing ecsworld brings. It is outside the package, so that loading it costs nothing."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from ecsworld.testing import Game


@pytest.fixture
def make_game() -> Iterator[Callable[..., "Game"]]:
    """Takes the arguments of ecsworld.testing.Game, and gives a settled game that closes with the test."""
    from ecsworld.testing import Game

    with ExitStack() as games:

        def make(*arguments: Any, **options: Any) -> Game:
            game = games.enter_context(Game(*arguments, **options))
            game.settle()
            return game

        yield make
