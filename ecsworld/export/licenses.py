"""Writes the licences of the software that an export holds."""

import re
import shutil
import sys
import sysconfig
from collections.abc import Collection, Iterable
from importlib import metadata
from pathlib import Path

from ecsworld.files.storing import unused_path

_LICENSE_FILE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_ALWAYS = ("ecsworld", "pyinstaller")
_SYSTEM_FOLDERS = (Path("/usr/share/doc"), Path("/usr/share/licenses"))
_APACHE = Path("/usr/share/common-licenses/Apache-2.0")


def write_licenses(folder: Path, collected: Collection[Path]) -> None:
    """A folder for each package that any of the collected files came from, and an index."""
    folder.mkdir()
    python = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    _copy((file for place in python for file in place.glob("LICENSE*")), folder / "python")
    index = [f"Python {sys.version.split()[0]}: PSF-2.0, https://docs.python.org/3/license.html"]
    unclaimed, seen = set(collected), set()
    for package in sorted(metadata.distributions(), key=lambda package: package.name.casefold()):
        files = {Path(str(file.locate())): file for file in package.files or ()}
        name = package.name.casefold()
        if (name in _ALWAYS or not unclaimed.isdisjoint(files)) and name not in seen:
            texts = [path for path, file in files.items() if _is_license(file)]
            if any(map(Path.is_file, texts)) or name not in _ALWAYS:
                seen.add(name)
                unclaimed.difference_update(files)
                index.append(_summary(package))
                _copy(texts or ([_apache_text()] if "Apache" in index[-1] else []), folder / name)
    for library in sorted(path.name for path in unclaimed if re.match(r"lib(?!python).*\.so", path.name)):
        stem = library.partition(".")[0]
        index.append(f"{library}: from the system that the game was exported on")
        patterns = (f"{stem}*/copyright", f"{stem}/LICENSE*", f"{stem}/COPYING*")
        _copy(
            [file for place in _SYSTEM_FOLDERS for it in patterns for file in sorted(place.glob(it))][:1], folder / stem
        )
    heading = "This game is made with the software below. The folders here hold the texts of the licences.\n\n"
    (folder / "INDEX.txt").write_text(heading + "".join(f"{line}\n" for line in index), encoding="utf-8")


def _is_license(file: metadata.PackagePath) -> bool:
    in_licenses = file.parts[0].endswith(".dist-info") and "licenses" in file.parts
    return in_licenses or (bool(_LICENSE_FILE.match(file.name)) and file.suffix not in (".py", ".pyc"))


def _summary(package: metadata.Distribution) -> str:
    about = package.metadata
    classifiers = [line.rpartition(":: ")[2] for line in about.get_all("Classifier", []) if line.startswith("License")]
    names = [*about.get_all("License-Expression", []), *classifiers, *about.get_all("License", []), "see its folder"]
    if package.name == "pyinstaller":
        names.insert(0, "its launcher, which a special exception to the GPL lets any program use")
    return f"{package.name} {package.version}: {names[0].strip().partition(chr(10))[0][:100]}"


def _apache_text() -> Path:
    """For a wheel that names this licence and lacks its text. PyInstaller depends on a package that has it."""
    files = metadata.files("packaging") or ()
    return next((Path(str(file.locate())) for file in files if file.name == "LICENSE.APACHE"), _APACHE)


def _copy(files: Iterable[Path], folder: Path) -> None:
    for file in filter(Path.is_file, files):
        folder.mkdir(exist_ok=True)
        shutil.copyfile(file, unused_path(folder / file.name))
