"""Works a modal screen as a player would: through the keyboard and the pointer."""

from ecsworld.controls.modals import Modals
from ecsworld.core.input import Devices, Pointer, Typed
from ecsworld.core.keys import key_name
from ecsworld.core.screen import Screen
from ecsworld.ui.canvas import pixels_per_unit


def top(game):
    return game.world.resource(Modals).laid_out_top()


def keys(game, *chords):
    """Taps each, such as "enter" or "ctrl+v", all within one tick."""
    for chord in chords:
        names = [key_name(name) for name in chord.split("+")]
        game.world.resource(Devices).events += [(name, True) for name in names]
        game.world.resource(Devices).events += [(name, False) for name in reversed(names)]
    game.tick()


def type_text(game, text):
    for character in text:
        key = key_name(character)
        game.world.resource(Devices).events += [(key, True), Typed(character), (key, False)]
    game.tick()


def widget(game, label):
    """The first with this label that can be used."""
    found = [each for each in top(game).root.walk() if each.label == label]
    assert found, f"{label!r} is not among {texts(game)}"
    return next((each for each in found if each.focusable), found[0])


def texts(game):
    return [each.label for each in top(game).root.walk() if each.label.strip()]


def point_at(game, target, along=0.5):
    """target is a widget or its label. It is scrolled into view first."""
    target = widget(game, target) if isinstance(target, str) else target
    top(game).root.scroll_to(target)
    top(game)
    screen = game.world.resource(Screen)
    unit = pixels_per_unit(screen.width, screen.height)
    place = Pointer((target.x + target.width * along) * unit, (target.y + target.height / 2) * unit)
    game.world.resource(Devices).events.append(place)


def click(game, target, along=0.5):
    point_at(game, target, along)
    keys(game, "mouse_left")
