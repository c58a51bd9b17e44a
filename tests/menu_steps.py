"""Works a modal screen as a player would: through the keyboard and the pointer."""

from ecsworld.controls.modals import Modals
from ecsworld.core.input import Devices, Pointer, Typed
from ecsworld.core.keys import key_name
from ecsworld.screens.page import unit_of
from ecsworld.widgets import Image
from ecsworld.widgets.scroll import reveal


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


def _says(widget, label):
    return any(label in each.texts() or (isinstance(each, Image) and each.source == label) for each in widget.walk())


def widget(game, label):
    """The first control with this text, or with a picture of this block."""
    found = [each for each in top(game).root.walk() if each.interactive and _says(each, label)]
    assert found, f"{label!r} is not among {texts(game)}"
    return found[0]


def texts(game):
    return top(game).texts()


def point_at(game, target, along=0.5):
    """target is a widget or its label. It is scrolled into view first."""
    target = widget(game, target) if isinstance(target, str) else target
    top(game)
    reveal(target)
    box, unit = target.box, unit_of(game.world)
    place = Pointer((box.x + box.width * along) * unit, (box.y + box.height / 2) * unit)
    game.world.resource(Devices).events.append(place)


def click(game, target, along=0.5):
    point_at(game, target, along)
    keys(game, "mouse_left")
