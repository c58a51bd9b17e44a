"""The console's output and its input history."""

from collections import deque
from typing import Literal, NamedTuple

from ecsworld.console.commands import Commands
from ecsworld.errors import EcsworldError, truncated
from ecsworld.ui.wrapping import MAX_TEXT_LENGTH

MAX_LINES = 500
MAX_HISTORY = 100
_MAX_LINE_LENGTH = 1000


class TranscriptLine(NamedTuple):
    text: str
    kind: Literal["typed", "answer", "error", "note"]


class Transcript:
    """It outlives the screen, which is recreated each time the console opens."""

    def __init__(self, commands: Commands) -> None:
        self._commands = commands
        self.lines = deque(
            [TranscriptLine("/help lists the commands. Tab completes, and Up recalls.", "note")], MAX_LINES
        )
        self.history: deque[str] = deque(maxlen=MAX_HISTORY)

    def run(self, text: str) -> str | None:
        """Returns the answer, or None if the line was refused."""
        if text in self.history:
            self.history.remove(text)
        self.history.append(text)
        self.lines.append(TranscriptLine(text, "typed"))
        try:
            lines = _lines_of(self._commands.run(text))
        except EcsworldError as error:
            first, *more = _lines_of(str(error)) or ["It was refused."]
            self.lines.extend([TranscriptLine(first, "error"), *(TranscriptLine(line, "note") for line in more)])
            return None
        self.lines.extend(TranscriptLine(line, "answer") for line in lines)
        return "\n".join(lines)


def _lines_of(answer: str) -> list[str]:
    lines = [truncated(line, _MAX_LINE_LENGTH) for line in answer.splitlines()[-MAX_LINES:]]
    return truncated("".join(f"{line}\n" for line in lines), MAX_TEXT_LENGTH).splitlines()
