"""What has been typed in the console, and what was answered."""

from collections import deque
from typing import Literal, NamedTuple

from ecsworld.console.commands import Commands
from ecsworld.errors import EcsworldError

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
            lines = [Line(line[:_LONGEST_LINE], "answer") for line in self._commands.run(text).splitlines()]
        except EcsworldError as error:
            first, *more = str(error).splitlines() or ["It was refused."]
            lines = [Line(first[:_LONGEST_LINE], "error"), *(Line(line[:_LONGEST_LINE], "note") for line in more)]
        self.lines.extend(lines)
