"""From the bytes of a scene file, however it was saved, to text."""

import codecs
import re
import stat
from collections import Counter
from pathlib import Path

from ecsworld.errors import EcsworldError, clipped, did_you_mean, printable

MOST_BYTES = 64 * 2**20
LONGEST_MESSAGE = 2000

# UTF-32 first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_MODEL_SUFFIXES = (".glb", ".gltf")
_LINE = re.compile(r"(?<![^\r\n])([^\r\n]*+)(\r\n|\r|\n)")


class SceneError(EcsworldError):
    """A scene file that cannot be read at all."""

    def __init__(self, file: Path, message: str, line: int | None = None) -> None:
        message = clipped(message, LONGEST_MESSAGE)
        super().__init__(printable(f"{file}: {message}" if line is None else f"{file}:{line}: {message}"))
        self.file = file
        self.line = line
        self.cause = message


def read_text(path: Path) -> str:
    """Lines end in \\n."""
    if path.suffix.lower() in _MODEL_SUFFIXES:
        raise SceneError(path, "This is a model, not a scene. Open it with `ecsworld view`, or name it in a scene.")
    if path.suffix.lower() == ".py":
        raise SceneError(path, f"This is a plugin, not a scene. Pass it as --plugin {path}")
    return to_text(read_bytes(path), path)


def to_text(data: bytes, path: Path) -> str:
    text, _ = _decoded(data)
    if text is None or "\0" in text:
        raise SceneError(path, "This is not a text file, or it is cut short. Save the scene as UTF-8 text.")
    # Old Windows tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def to_bytes(text: str, like: bytes) -> bytes:
    """Text in the encoding of an earlier version of its file, with that one's marks and line endings."""
    old, encoding = _decoded(like)
    old = old or ""
    mark = codecs.BOM_UTF8 if like.startswith(codecs.BOM_UTF8) else b""
    body = old.lstrip("\ufeff")
    pairs = _LINE.findall(body)
    usual = Counter(ending for _, ending in pairs).most_common(1)[0][0] if pairs else "\n"
    endings: dict[str, list[str]] = {}
    for line, ending in reversed(pairs):
        endings.setdefault(line, []).append(ending)
    *lines, last = text.split("\n")
    text = "".join(line + (endings.get(line) or [usual]).pop() for line in lines) + last
    # What the encoding lacks can only be in a string that we wrote, where an escape means the same.
    return mark + (old[: len(old) - len(body)] + text + "\x1a" * old.endswith("\x1a")).encode(
        encoding, "backslashreplace"
    )


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            inside = [str(scene) for scene in sorted(path.glob("*.toml"))]
            hint = did_you_mean(str(path / "scene.toml"), inside) or " Name a .toml file."
            raise SceneError(path, f"This is a folder, not a scene file.{hint}")
        if not stat.S_ISREG(status.st_mode):
            raise SceneError(path, "This is not a regular file. Save the scene to a file first.")
        if status.st_size > MOST_BYTES:
            raise SceneError(path, f"A scene file may hold at most {MOST_BYTES >> 20} MiB. Is this the right file?")
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise SceneError(path, f"There is no such scene file.{_near_scene(path) or ' Check the path.'}") from None
    except OSError as error:
        raise SceneError(path, f"The file cannot be read ({error.strerror}). Check its path and permissions.") from None


def _near_scene(path: Path) -> str:
    try:
        return did_you_mean(path.name, [entry.name for entry in path.parent.iterdir() if ".toml" in entry.name.lower()])
    except (OSError, ValueError):
        return ""


def _decoded(data: bytes) -> tuple[str | None, str]:
    """The text, and the name of its encoding."""
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data:
        # TOML's punctuation is ASCII, which UTF-16 pairs with a zero byte.
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
        if "\n".encode(encoding) not in data and "=".encode(encoding) not in data:
            return None, "utf-8"
    for candidate in (encoding,) if encoding else ("utf-8", "cp1252", "latin-1"):
        try:
            return data.removeprefix(codecs.BOM_UTF8).decode(candidate), candidate
        except UnicodeDecodeError:
            continue
    return None, "utf-8"
