"""The `ecsworld` command. commands.py declares the subcommands, and each has a module of its name."""

import io
import logging
import sys
import traceback
from pathlib import Path

from ecsworld.errors import EcsworldError, did_you_mean, is_out_of_memory, printable_lines

_OUT_OF_MEMORY = "This computer ran out of memory. Use a smaller --radius, or smaller models and images."


class _PrintableFormatter(logging.Formatter):
    """Escapes control codes, since plugins and libraries log users' text too."""

    def format(self, record: logging.LogRecord) -> str:
        return printable_lines(super().format(record))


def main() -> None:
    from ecsworld.cli.commands import COMMANDS, cli

    arguments = sys.argv[1:]
    # --debug is accepted anywhere, even before the command's name.
    debug = "--debug" in arguments
    arguments = [argument for argument in arguments if argument != "--debug"]
    if arguments == ["--version"]:
        from importlib import metadata

        print("ecsworld", metadata.version("ecsworld"))
        return
    if not arguments or arguments[0] not in (*COMMANDS, "--help", "-h"):
        arguments.insert(0, "play")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Characters that the terminal's encoding lacks are escaped instead of raising.
            stream.reconfigure(errors="backslashreplace")
    handler = logging.StreamHandler()
    handler.setFormatter(_PrintableFormatter())
    logging.basicConfig(handlers=[handler])
    logging.getLogger("ecsworld").setLevel(logging.INFO)
    try:
        _refuse_misspelt_command(sys.argv[1:2], COMMANDS)
        cli(arguments, prog_name="ecsworld")
    except Exception as error:
        from ecsworld.ecs.tracebacks import has_engine_bug
        from ecsworld.plugins.loading import describe_fault

        message = describe_fault(error) or (str(error) if isinstance(error, EcsworldError) else None)
        if message is None and is_out_of_memory(error):
            message = _OUT_OF_MEMORY
        if debug or message is None or has_engine_bug(error):
            print(printable_lines("".join(traceback.format_exception(error))), end="", file=sys.stderr)
        else:
            print(printable_lines(f"ecsworld: {message}"), file=sys.stderr)
        sys.exit(1)


def _refuse_misspelt_command(first: list[str], commands: tuple[str, ...]) -> None:
    """Otherwise it would be taken for a scene file, and reported as a missing one."""
    for word in first:
        if word.isalpha() and word not in commands and not Path(word).exists():
            hint = did_you_mean(word, commands) or f" The commands are: {', '.join(commands)}."
            raise EcsworldError(f"There is no command or scene file called {word!r}.{hint}")
