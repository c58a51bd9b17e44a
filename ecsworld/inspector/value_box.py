"""The text field in which a live value is edited."""

from collections.abc import Callable

from ecsworld.ecs.world import World
from ecsworld.inspector.formats import MAX_TEXT
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import TextField
from ecsworld.widgets.widget import Host

HEIGHT = 15


class ValueBox(TextField):
    """It follows its value, all selected so that typing replaces it, until the player starts on it.

    Enter applies the text only if that was edited, so a rounded or an outdated number is never written back.
    """

    def __init__(self, apply: Callable[[str], bool], on_discard: Callable[[], object]) -> None:
        """apply returns whether it took the text."""
        super().__init__(max_length=MAX_TEXT, height=HEIGHT, grow=True)
        self._apply, self._on_discard, self._live = apply, on_discard, ""
        self._started = self._edited_text = self._clicked = False

    def show(self, text: str) -> None:
        """The caller has it repainted. Its size stays, and a layout in every frame would cost milliseconds."""
        changed, self._live = text != self._live, text
        if changed and not self._started:
            self._follow_value()

    def discard(self) -> None:
        self._clicked = False
        self._follow_value()
        self.touch()
        self._on_discard()

    def on_text(self, text: str, host: Host) -> None:
        self._started = self._edited_text = True
        super().on_text(text, host)

    def on_key(self, key: KeyPress, host: Host) -> bool:
        if key.name == "escape" and self._started:
            self.discard()
        elif key.name == "enter" and not key.pad:
            if not self._edited_text or self._apply(self.editor.text):
                self.discard()
            else:
                self.editor.select_all()
        else:
            before = self.editor.text
            if not super().on_key(key, host):
                return False
            self._started |= key.name != "enter"
            self._edited_text |= self.editor.text != before or (key.name == "v" and key.ctrl)
        return True

    def on_click(self, x: float, y: float, host: Host) -> bool:
        """The first click leaves it all selected, and the second places the cursor."""
        self._started |= self._clicked
        self._clicked = True
        return not self._started or super().on_click(x, y, host)

    def on_drag(self, x: float, y: float, host: Host) -> None:
        if self._started:
            super().on_drag(x, y, host)

    def _follow_value(self) -> None:
        self._started = self._edited_text = False
        self.editor.reset(self._live)
        # With the cursor first, a long text shows its start.
        self.editor.cursor = self.editor.first_visible = 0

    def _follow(self, world: World) -> bool:
        return False

    def _natural_width(self) -> int:
        return HEIGHT
