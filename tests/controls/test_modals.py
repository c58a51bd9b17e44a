"""The stack of modal screens is simulation: it needs nothing that draws."""

from menu_steps import keys, top, type_text
from support import frame, python

from ecsworld import App, Daytime, add_parts
from ecsworld.components import Camera, Transform
from ecsworld.testing import Game


def test_controls_imports_nothing_that_draws():
    loaded = python("-c", "import sys, ecsworld.controls.plugin; print(*sys.modules)").stdout.split()
    assert "ecsworld.controls.modals" in loaded
    assert [name for name in loaded if name.startswith(("ecsworld.gpu", "ecsworld.ui", "ecsworld.render"))] == []


def test_the_console_takes_commands_in_an_app_that_draws_nothing():
    add_parts(app := App(), "console")
    try:
        type_text(app, "/time 3:00")
        keys(app, "enter")
        assert app.resource(Daytime).hours == 3 and top(app) is None
    finally:
        app.close()


def test_the_console_is_drawn_with_only_rendering():
    add_parts(app := App(), "console", "rendering")
    app.world.spawn(Camera(), Transform())
    with Game(app=app) as game:
        sky = frame(game)
        type_text(game, "/")
        panel, shown = top(game).root.box, frame(game)
        inside = panel.y + 2, panel.x + 2
        assert shown[inside].max() < 40 < sky[inside].min()
        assert (shown[-1] == sky[-1]).all()
