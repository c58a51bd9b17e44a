"""The ecsworld command."""

import logging
import sys

from ecsworld.errors import EcsworldError, printable
from ecsworld.plugins.loading import describe_fault


def main() -> None:
    from ecsworld.cli.commands import COMMANDS, cli

    arguments = sys.argv[1:]
    # --debug is taken wherever it stands, even before the command's name.
    debug = "--debug" in arguments
    arguments = [argument for argument in arguments if argument != "--debug"]
    if not arguments or arguments[0] not in (*COMMANDS, "--help", "-h"):
        arguments.insert(0, "play")
    logging.basicConfig(format="%(message)s")
    logging.getLogger("ecsworld").setLevel(logging.INFO)
    try:
        cli(arguments, prog_name="ecsworld")
    except Exception as error:
        message = describe_fault(error) or (str(error) if isinstance(error, EcsworldError) else None)
        if debug or message is None:
            raise
        print("\n".join(map(printable, f"ecsworld: {message}".split("\n"))), file=sys.stderr)
        sys.exit(1)
