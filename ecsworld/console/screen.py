"""The console's screen: scrollback, an input line and suggestions. The game keeps running behind it."""

from ecsworld.console.table import CommandTable, Completion
from ecsworld.console.transcript import Transcript
from ecsworld.console.widgets import LINE_SPACING, Scrollback, WordStrip
from ecsworld.ecs.world import World
from ecsworld.ui.layout import Panel
from ecsworld.ui.modal import Modal
from ecsworld.ui.text_field import TextField
from ecsworld.ui.widget import KeyPress

PROMPT = "/"
_MARGIN, _MAX_WIDTH = 6, 440


class ConsoleScreen(Modal):
    def __init__(self, world: World) -> None:
        self._world, self._transcript = world, world.resource(Transcript)
        self.scrollback, self.usage, self.suggestions = Scrollback(), WordStrip(chips=False), WordStrip(chips=True)
        self.field = TextField(on_change=lambda _: self._update_completions(), on_enter=self._submit, max_length=1000)
        self._completion, self._head, self._tail = Completion(), "", ""
        self._drafts: list[str] = []
        """The history and then the new line, each as it has been edited since."""
        self._recalled = 0
        super().__init__(Panel(self.scrollback, self.field, self.usage, self.suggestions, gap=4, padding=6))
        self._begin_line()

    def layout(self, width: int, height: int) -> None:
        own = min(width - 2 * _MARGIN, _MAX_WIDTH)
        self.scrollback.max_rows = max(int(height * 0.45) // LINE_SPACING, 1)
        self.root.layout((width - own) // 2, _MARGIN, own)

    def on_click_outside(self) -> None:
        self.close()

    def on_key(self, key: KeyPress) -> None:
        if key.name == "tab":
            self._complete(-1 if key.shift else 1)
        elif key.name in ("up", "down"):
            self._recall(-1 if key.name == "up" else 1)
        elif key.name in ("pageup", "pagedown"):
            self.scrollback.scrolled_back += max(self.scrollback.max_rows - 1, 1) * (1 if key.name == "pageup" else -1)
        else:
            cursor = self.field.cursor
            super().on_key(key)
            if self.field.cursor != cursor:
                self._update_completions()

    def on_text(self, text: str) -> None:
        # The line already starts with a slash, so typing one more is ignored.
        if not (text == self.field.text == PROMPT):
            super().on_text(text)

    def _submit(self, text: str) -> None:
        if not text.strip(PROMPT + " "):
            self.close()
            return
        self._transcript.run(text.strip())
        self._begin_line()

    def _begin_line(self) -> None:
        self.scrollback.show(self._transcript.lines)
        self._drafts, self._recalled = [*self._transcript.history, PROMPT], len(self._transcript.history)
        self.field.text = PROMPT
        self._update_completions()

    def _recall(self, step: int) -> None:
        self._drafts[self._recalled] = self.field.text
        self._recalled = min(max(self._recalled + step, 0), len(self._drafts) - 1)
        self.field.text = self._drafts[self._recalled]
        self._update_completions()

    def _update_completions(self) -> None:
        typed, self._tail = self.field.text[: self.field.cursor], self.field.text[self.field.cursor :]
        self._completion = completion = self._world.resource(CommandTable).complete(self._world, typed)
        self._head = typed[: completion.start]
        self.usage.words, self.usage.highlighted = completion.usage, completion.current or -1
        self.suggestions.words, self.suggestions.highlighted = completion.completions, -1

    def _complete(self, step: int) -> None:
        """Each press takes the next suggestion. If there is only one, a space is added after it."""
        suggestions, highlighted = self._completion.completions, self.suggestions.highlighted
        if not suggestions:
            return
        self.suggestions.highlighted = (highlighted + step if highlighted >= 0 else min(step, 0)) % len(suggestions)
        done = self._head + suggestions[self.suggestions.highlighted] + " " * (len(suggestions) == 1 and not self._tail)
        self.field.text = done + self._tail
        for _ in self._tail:
            self.field.on_key(KeyPress("left"))
        if len(suggestions) == 1:
            self._update_completions()
