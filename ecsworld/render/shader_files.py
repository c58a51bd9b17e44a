"""Reads GLSL files, however they were saved, and notices when they are saved again."""

from pathlib import Path

from ecsworld.files.text import SceneError, to_text
from ecsworld.files.watching import PollTimer, Watch
from ecsworld.gpu.source import ShaderError


def read_glsl(path: Path) -> str:
    try:
        if not path.is_file():
            raise ShaderError(f"There is no shader file {path}.")
        return to_text(path.read_bytes(), path)
    except OSError as error:
        raise ShaderError(f"Cannot read the shader {path}: {error.strerror or error}.") from error
    except SceneError:
        raise ShaderError(f"The shader {path} is not a text file. Save it as UTF-8.") from None


class ShaderFiles:
    """Every file that has been asked for, even in vain, is watched."""

    def __init__(self) -> None:
        self._paths: set[Path] = set()
        self._watch = Watch()
        self._rota = PollTimer()

    def read(self, path: Path) -> str:
        if path not in self._paths:
            self._paths.add(path)
            self._watch.follow(self._paths)
        return read_glsl(path)

    def changed(self, dt: float) -> bool:
        return bool(self._rota.due(1, dt)) and self._watch.changed()
