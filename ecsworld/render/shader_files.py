"""Reads GLSL files in any supported encoding, and watches them for changes."""

from pathlib import Path

from ecsworld.core.file_watcher import FileWatcher
from ecsworld.files.text import decode_text
from ecsworld.gpu.source import ShaderError


def read_glsl(path: Path) -> str:
    try:
        if not path.is_file():
            raise ShaderError(f"There is no shader file {path}.")
        text = decode_text(path.read_bytes())
    except OSError as error:
        raise ShaderError(f"Cannot read the shader {path}: {error.strerror or error}.") from error
    if text is None:
        raise ShaderError(f"The shader {path} is not a text file. Save it as UTF-8.")
    return text


class ShaderFiles:
    """The files of some shaders. Every file that has been asked for is watched, even a missing one."""

    def __init__(self, watcher: FileWatcher) -> None:
        self._watcher = watcher
        self._paths: list[Path] = []
        self.changed = False

    def read(self, path: Path) -> str:
        if path not in self._paths:
            self._paths.append(path)
            self._watcher.watch(self, self._paths)
        return read_glsl(path)

    def close(self) -> None:
        self._watcher.unwatch(self)
