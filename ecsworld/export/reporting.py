"""Where an exported game says what went wrong. It is often started with no terminal."""

import ctypes
import faulthandler
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

LOG = "log.txt"
SEE_LOG = "The details are in"
_ERROR_ICON = 0x10
_APPLE_SCRIPT = "on run words\ndisplay alert (item 1 of words) message (item 2 of words) as critical\nend run"


def open_log(folder: Path, name: str) -> Path | None:
    """Logs to the terminal, and to a file in the folder, or else in the temporary one. Returns that file."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger("ecsworld").setLevel(logging.INFO)
    for path in (folder / LOG, Path(tempfile.gettempdir(), f"{name}-{os.getpid()}-{LOG}")):
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            handler = logging.FileHandler(path, "w", encoding="utf-8", errors="backslashreplace")
            logging.getLogger().addHandler(handler)
            if handler.stream is not None and sys.platform != "win32":  # There it also logs what drivers recover from.
                faulthandler.enable(handler.stream)
            return path
    return None


def log_to_file_only(text: str) -> None:
    for handler in logging.getLogger().handlers:
        if isinstance(handler, logging.FileHandler):
            handler.handle(logging.makeLogRecord({"msg": text}))


def show_dialog(title: str, message: str) -> None:
    """Uses the system's own, since OpenGL may be what failed. It returns once that is closed."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, message, title, _ERROR_ICON)
        return
    commands = (
        ["osascript", "-e", _APPLE_SCRIPT, f" {title}", message],
        ["zenity", "--error", "--no-markup", f"--title={title}", f"--text={message}"],
        ["kdialog", f"--title={title}", f"--error={message}"],
        ["xmessage", "-center", f" {title}\n\n{message}"],
    )
    # The game's own libraries are not for other programs.
    variables = os.environ | {"LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH_ORIG", "")}
    if command := next((command for command in commands if shutil.which(command[0])), None):
        subprocess.run(command, env=variables, stderr=subprocess.DEVNULL, check=False)
