"""The console's screen: scrollback, an input line and suggestions. The game keeps running behind it."""

from collections.abc import Collection

from ecsworld.console.table import CommandTable, Completion
from ecsworld.console.transcript import Transcript, TranscriptLine
from ecsworld.core.hud import Hud
from ecsworld.ecs.world import World
from ecsworld.screens.page import Page
from ecsworld.ui.line_editor import KeyPress
from ecsworld.widgets import Button, Column, Row, Scroll, Text, TextField, Widget
from ecsworld.widgets.text import LINE_SPACING, width_of

PROMPT = "/"
_WIDTH, _PADDING, _TAB_STOP = 428, 6, 48
_CHIP_ROOM = 20
"""What a suggestion takes beyond its text."""
_MESSAGE_LINES, _MESSAGE_CHARACTERS = 3, 240
"""A longer answer could not be read before a message goes, so the console stays open."""
_MESSAGE_SECONDS, _SECONDS_A_CHARACTER = 4.0, 0.04
_COLORS = {"typed": "accent", "answer": "text", "error": "error", "note": "muted"}


class ConsoleScreen(Page):
    hides: Collection[str] = ()
    anchor = "top"

    def __init__(self, world: World) -> None:
        self._transcript = world.resource(Transcript)
        self.scrollback = Scroll(gap=1, follow=True, max_height=lambda world: self._rows() * LINE_SPACING - 1)
        self.field = TextField(on_change=lambda *_: self._complete_anew(), on_submit=self._submit, max_length=1000)
        self.usage, self.suggestions = Row(gap=5), Row(gap=2, align="left")
        self._completion, self._head, self._tail = Completion(), "", ""
        self._highlighted = -1
        self._drafts: list[str] = []
        """The history and then the new line, each as it has been edited since."""
        self._recalled = 0
        content = Column(self.scrollback, self.field, self.usage, self.suggestions, width=_WIDTH)
        super().__init__(world, content, padding=_PADDING)
        self.set_focus(self.field)
        self._begin_line()

    def on_pick(self, widget: Widget) -> None:
        """The input line keeps the focus."""

    def on_click_outside(self) -> None:
        self.close()

    def on_key(self, key: KeyPress) -> None:
        if key.name == "tab":
            self._next_suggestion(-1 if key.shift else 1)
        elif key.name in ("up", "down"):
            self._recall(-1 if key.name == "up" else 1)
        elif key.name in ("pageup", "pagedown"):
            self.scrollback.scroll_by(max(self._rows() - 1, 1) * LINE_SPACING * (-1 if key.name == "pageup" else 1))
        elif key.name == "enter" and key.shift:
            self._submit(self.world, self.field.value, stay=True)
        elif key.name == "escape":
            self.close()
        else:
            cursor = self.field.editor.cursor
            self.field.on_key(key, self)
            if self.field.editor.cursor != cursor:
                self._complete_anew()

    def on_text(self, text: str) -> None:
        # The line already starts with a slash, so typing one more is ignored.
        if not (text == self.field.value == PROMPT):
            super().on_text(text)

    def _rows(self) -> int:
        return max(int(self.size[1] * 0.45) // LINE_SPACING, 1)

    def _submit(self, world: World, text: str, stay: bool = False) -> None:
        if not text.strip(PROMPT + " "):
            self.close()
            return
        answer = self._transcript.run(text.strip())
        if answer is None or stay or _needs_reading(text, answer):
            self._begin_line(text if answer is None else PROMPT)
            return
        for line in filter(None, answer.replace("\t", "  ").splitlines()):
            world.resource(Hud).say(line, _MESSAGE_SECONDS + _SECONDS_A_CHARACTER * len(answer))
        # Only this screen goes: the command may have opened one above it.
        self.modals.remove(self)

    def _begin_line(self, text: str = PROMPT) -> None:
        self.scrollback.set_children(map(_line, self._transcript.lines))
        self.scrollback.offset = self.scrollback.overflow
        self._drafts = [*self._transcript.history, PROMPT]
        # A refused line is the last of the history, so Down gives an empty one.
        self._recalled = len(self._drafts) - 1 - (text != PROMPT)
        self.field.value = text
        self._complete_anew()

    def _recall(self, step: int) -> None:
        self._drafts[self._recalled] = self.field.value
        self._recalled = min(max(self._recalled + step, 0), len(self._drafts) - 1)
        self.field.value = self._drafts[self._recalled]
        self._complete_anew()

    def _complete_anew(self) -> None:
        text, cursor = self.field.value, self.field.editor.cursor
        self._completion = completion = self.world.resource(CommandTable).complete(self.world, text[:cursor])
        self._head, self._tail, self._highlighted = text[: completion.start], text[cursor:], -1
        self.usage.set_children(
            Text(word, color="accent" if number == (completion.current or -1) else "faint", wrap=False)
            for number, word in enumerate(completion.usage)
        )
        self._list_suggestions()

    def _list_suggestions(self) -> None:
        """As many as fit, with the highlighted one among them."""
        words, highlighted = self._completion.completions, self._highlighted
        room = (self.field.box.width or _WIDTH) - width_of(" +000")
        widths = [width_of(word) + _CHIP_ROOM for word in words[: max(highlighted, 0) + 40]]
        first = next((n for n in range(highlighted) if sum(widths[n : highlighted + 1]) <= room), max(highlighted, 0))
        shown = [n for n in range(first, len(widths)) if n == first or sum(widths[first : n + 1]) <= room]
        more = len(words) - first - len(shown)
        self.suggestions.set_children(map(self._chip, shown), Text(f"+{more}", color="faint") if more else None)

    def _chip(self, number: int) -> Button:
        word, chosen = self._completion.completions[number], number == self._highlighted
        color = "accent" if chosen else "muted"
        return Button(word, lambda world: self._take(number, True), color=color, selected=chosen, wrap=False, height=15)

    def _next_suggestion(self, step: int) -> None:
        if count := len(self._completion.completions):
            self._take((self._highlighted + step if self._highlighted >= 0 else min(step, 0)) % count, count == 1)

    def _take(self, number: int, final: bool) -> None:
        """A final suggestion gets a space after it, and the next word's suggestions follow."""
        done = self._head + self._completion.completions[number] + " " * (final and not self._tail)
        self.field.value, self._highlighted = done + self._tail, number
        self.field.editor.cursor = self.field.editor.anchor = min(len(done), len(self.field.value))
        if final:
            self._complete_anew()
        else:
            self._list_suggestions()


def _needs_reading(line: str, answer: str) -> bool:
    is_help = line.strip(PROMPT + " ").casefold().partition(" ")[0] == "help"
    return is_help or len(answer) > _MESSAGE_CHARACTERS or answer.count("\n") >= _MESSAGE_LINES


def _line(line: TranscriptLine) -> Widget:
    """A tab starts a second column."""
    head, tab, tail = line.text.partition("\t")
    color, width = _COLORS[line.kind], max(width_of(head) + 4, _TAB_STOP)
    if not tab or width > _WIDTH // 3:
        return Text(line.text.replace("\t", "  ") or " ", color=color)
    return Row(Column(Text(head, color=color), width=width), Text(tail.replace("\t", "  "), color="muted", grow=True))
