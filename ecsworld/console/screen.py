"""The console: a line to type in, under what has been answered. The game goes on behind it."""

from ecsworld.console.table import Advice, CommandTable
from ecsworld.console.transcript import Transcript
from ecsworld.console.widgets import PITCH, Scrollback, Strip
from ecsworld.ecs.world import World
from ecsworld.ui.layout import Panel
from ecsworld.ui.modal import Modal
from ecsworld.ui.text_field import TextField
from ecsworld.ui.widget import Key

PROMPT = "/"
_MARGIN, _WIDEST = 6, 440


class ConsoleScreen(Modal):
    def __init__(self, world: World) -> None:
        self._world, self._transcript = world, world.resource(Transcript)
        self.scrollback, self.usage, self.offers = Scrollback(), Strip(chips=False), Strip(chips=True)
        self.field = TextField(on_change=lambda text: self._advise(), on_enter=self._submit, longest=1000)
        self._advice, self._head, self._tail = Advice(), "", ""
        self._drafts: list[str] = []
        """The history and then the new line, each as it has been edited since."""
        self._recalled = 0
        super().__init__(Panel(self.scrollback, self.field, self.usage, self.offers, gap=4, padding=6))
        self._begin_line()

    def arrange(self, width: int, height: int) -> None:
        own = min(width - 2 * _MARGIN, _WIDEST)
        self.scrollback.most_rows = max(int(height * 0.45) // PITCH, 1)
        self.root.place((width - own) // 2, _MARGIN, own)

    def on_click_outside(self) -> None:
        self.close()

    def on_key(self, key: Key) -> None:
        if key.name == "tab":
            self._complete(-1 if key.shift else 1)
        elif key.name in ("up", "down"):
            self._recall(-1 if key.name == "up" else 1)
        elif key.name in ("pageup", "pagedown"):
            self.scrollback.back += max(self.scrollback.most_rows - 1, 1) * (1 if key.name == "pageup" else -1)
        else:
            cursor = self.field.cursor
            super().on_key(key)
            if self.field.cursor != cursor:
                self._advise()

    def on_text(self, text: str) -> None:
        # Whoever types a command as the manual writes it finds its slash already there.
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
        self._drafts, self._recalled = [*self._transcript.typed, PROMPT], len(self._transcript.typed)
        self.field.text = PROMPT
        self._advise()

    def _recall(self, way: int) -> None:
        self._drafts[self._recalled] = self.field.text
        self._recalled = min(max(self._recalled + way, 0), len(self._drafts) - 1)
        self.field.text = self._drafts[self._recalled]
        self._advise()

    def _advise(self) -> None:
        typed, self._tail = self.field.text[: self.field.cursor], self.field.text[self.field.cursor :]
        self._advice = advice = self._world.resource(CommandTable).advise(self._world, typed)
        self._head = typed[: advice.start]
        self.usage.words, self.usage.marked = advice.usage, advice.current or -1
        self.offers.words, self.offers.marked = advice.completions, -1

    def _complete(self, way: int) -> None:
        """Each press takes the next offer. The only one there is also ends its word."""
        offers, marked = self._advice.completions, self.offers.marked
        if not offers:
            return
        self.offers.marked = (marked + way if marked >= 0 else min(way, 0)) % len(offers)
        done = self._head + offers[self.offers.marked] + " " * (len(offers) == 1 and not self._tail)
        self.field.text = done + self._tail
        for _ in self._tail:
            self.field.on_key(Key("left"))
        if len(offers) == 1:
            self._advise()
