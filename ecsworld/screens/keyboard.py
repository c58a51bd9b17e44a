"""The keyboard on the screen, with which a gamepad fills in a TextField."""

from collections.abc import Callable

from ecsworld.ecs.world import World
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import Button, Column, Grid, Row, Text, TextField, Widget
from ecsworld.widgets.widget import Host

_KEYS = "1234567890qwertyuiopasdfghjkl-zxcvbnm,./", "!?#&%()=+*QWERTYUIOPASDFGHJKL_ZXCVBNM:~'"


def keyboard_for(field: TextField, host: Host, close: Callable[[], object]) -> Widget:
    """host is the screen that the field is on. close closes the keyboard."""
    shifted = False

    def shift(world: World) -> None:
        nonlocal shifted
        shifted = not shifted

    def key(number: int) -> Button:
        return Button(lambda _: _KEYS[shifted][number], typing(lambda: _KEYS[shifted][number]), width=20)

    def typing(text: Callable[[], str]) -> Callable[[World], None]:
        return lambda _: field.on_text(text(), host)

    def enter(world: World) -> None:
        close()
        field.on_key(KeyPress("enter"), host)

    return Column(
        Text(field.placeholder, color="faint", width=218),
        Text(lambda _: f"{field.editor.text}_", color="accent", width=218),
        Grid(map(key, range(len(_KEYS[0]))), columns=10, gap=2),
        Row(
            Button("Shift", shift, selected=lambda _: shifted),
            Button("Space", typing(lambda: " ")),
            Button("Erase", lambda _: field.on_key(KeyPress("backspace"), host)),
            Button("Done", enter),
            gap=2,
        ),
    )
