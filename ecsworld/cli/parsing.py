"""Parses and validates the values of flags."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ecsworld.core.settings import checked_size
from ecsworld.errors import BadValueError, did_you_mean, printable
from ecsworld.maths import Cell, to_cell, to_position
from ecsworld.props.models.bundled import bundled_hint, bundled_model
from ecsworld.saves.catalogue import list_worlds, named_or_path, scene_of
from ecsworld.scene.demo import default_scene


@contextmanager
def naming_flag(name: str) -> Iterator[None]:
    """Prefixes any BadValueError with the flag's name."""
    try:
        yield
    except BadValueError as error:
        raise BadValueError(f"{name}: {error}") from error


def parse_world(text: str | None, scene: Path | None) -> tuple[Path | None, Path | None]:
    """The save, and the scene to open: with none given, the one that the world was last played with."""
    if text is None:
        return None, scene or default_scene()
    with naming_flag("--world"):
        world = named_or_path(text)
    return world, scene or scene_of(world)


def check_png(output: Path) -> None:
    if output.suffix.casefold() != ".png":
        raise BadValueError(f"--output: The picture is a PNG, so its name must end in .png, not {output.name!r}.")


def parse_size(text: str) -> tuple[int, int]:
    with naming_flag("--size"):
        match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX\u00d7]\s*([0-9]{1,9})\s*", text)
        if match is None:
            raise BadValueError(f"A size is written WxH, such as 1280x720, not {text!r}.")
        return checked_size((int(match[1]), int(match[2])))


def parse_model(path: Path) -> Path:
    """Takes a path, or a bundled model's name as a scene writes it."""
    bundled = bundled_model(str(path))
    if bundled is not None and not bundled.is_file():
        raise BadValueError(f"There is no built-in model '{path}'.{bundled_hint(bundled)}")
    return bundled or path


def parse_position(text: str | None, name: str) -> tuple[float, ...] | None:
    """x, y and z, or only x and z."""
    if text is None:
        return None
    with naming_flag(name):
        numbers = _numbers(text)
        if len(numbers) not in (2, 3):
            raise BadValueError(f"A position is written X,Y,Z, such as 10,80,-5, or X,Z on the ground, not {text!r}.")
        to_position(numbers if len(numbers) == 3 else (numbers[0], 0, numbers[1]))
        return numbers


def parse_cell(text: str, name: str) -> Cell:
    """The block that holds a position."""
    with naming_flag(name):
        if len(numbers := _numbers(text)) != 3:
            raise BadValueError(f"A corner is written X,Y,Z, such as 10,64,-5, not {text!r}.")
        return to_cell(to_position(numbers))


def parse_target(text: str | None, name: str) -> tuple[float, ...] | str | None:
    """A position, or else the name of a prop."""
    return text if text is not None and len(_numbers(text)) < 2 else parse_position(text, name)


def _numbers(text: str) -> tuple[float, ...]:
    try:
        return tuple(map(float, text.split(",")))
    except ValueError:
        return ()


def warn_if_misspelt(name: str | None, path: Path | None) -> None:
    if name is None or path is None or path.exists():
        return
    if hint := did_you_mean(name, (world.name for world in list_worlds())):
        print(printable(f"Starting a new world, {path}.{hint}"), file=sys.stderr)
