"""What has been typed in the console, and what was answered."""

from collections import deque
from typing import Literal, NamedTuple

from ecsworld.console.commands import Commands
from ecsworld.errors import EcsworldError, clipped
from ecsworld.ui.canvas import LONGEST_TEXT

MOST_LINES = 500
MOST_TYPED = 100
_LONGEST_LINE = 1000


class Line(NamedTuple):
    text: str
    kind: Literal["typed", "answer", "error", "note"]


class Transcript:
    """It outlives the screen, which is made anew at each opening."""

    def __init__(self, commands: Commands) -> None:
        self._commands = commands
        self.lines = deque([Line("/help lists the commands. Tab completes, and Up recalls.", "note")], MOST_LINES)
        self.typed: deque[str] = deque(maxlen=MOST_TYPED)

    def run(self, text: str) -> None:
        if text in self.typed:
            self.typed.remove(text)
        self.typed.append(text)
        self.lines.append(Line(text, "typed"))
        try:
            lines = [Line(line, "answer") for line in _lines_of(self._commands.run(text))]
        except EcsworldError as error:
            first, *more = _lines_of(str(error)) or ["It was refused."]
            lines = [Line(first, "error"), *(Line(line, "note") for line in more)]
        self.lines.extend(lines)


def _lines_of(answer: str) -> list[str]:
    lines = [clipped(line, _LONGEST_LINE) for line in answer.splitlines()[-MOST_LINES:]]
    return clipped("".join(f"{line}\n" for line in lines), LONGEST_TEXT).splitlines()
