"""Tells PyInstaller what to collect. It runs in PyInstaller's process, from the spec file that `freezing.py` writes."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import pyglet
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from ecsworld.export.freezing import COLLECTED, DATA_FOLDERS, ENTRY, PACKAGES, PROGRAM, REQUEST
from ecsworld.export.gathering import OPTIONAL_LIBRARIES
from ecsworld.export.manifest import INTERNAL

_NOT_FOR_PLAYERS = (
    *("PyInstaller", "ecsworld.cli", "ecsworld.export.spec", "pytest", "_pytest", "hypothesis", "mypy", "typer"),
    *("numba.tests", "numba.testing", "numba.pycc", "numba.cuda.tests", "numpy.f2py", "numpy.distutils"),
    *("sitecustomize", "usercustomize", "pip", "IPython", "pydoc_data", "readline"),
)
_OPTIONAL = (
    *("setuptools", "pkg_resources", "rich", "pygments", "tkinter", "curses"),
    *("scipy", "matplotlib", "pandas", "jinja2", "yaml", "trimesh", "psutil", "PIL.ImageTk", "PIL.ImageQt"),
    *("PIL.AvifImagePlugin", "PIL._avif", "PIL.ImageCms", "PIL._imagingcms", "PIL._imagingtk", "numpy._core._simd"),
    *("numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool", "ssl", "_ssl", "_hashlib", "lzma", "_lzma", "bz2", "_bz2"),
)
"""The engine's libraries import these if they are there, and do without them."""
_ENGINE_LIBRARIES = ("ecsworld", "numpy", "numba", "pyglm", "pyglet")
_NEED_OPTIONAL = (
    *("ssl", "http", "urllib", "asyncio", "smtplib", "ftplib", "imaplib", "xmlrpc", "hashlib", "hmac"),
    *("lzma", "bz2", "tarfile", "zipfile", "tkinter", "turtle", "curses"),
)
_PLAYERS_LIBRARIES = re.compile(
    r"lib(stdc\+\+|gcc_s|mvec|z|zstd|lzma|tinfo|expat|uuid|bsd|md|X\w*|xcb[-\w]*|E?GL\w*|OpenGL|glapi|gbm|drm\w*|wayland[-\w]*|udev"
    r"|asound|pulse[-\w]*|openal|freetype|fontconfig|harfbuzz|brotli\w*|png\d*|av\w+|sw\w+)\.so.*"
)
"""The player's graphics and sound drivers load these, and would fail with an older copy of ours."""
_INSTALL_RECORDS = re.compile(r"(direct_url\.json|RECORD|INSTALLER|REQUESTED|SOURCES\.txt|\..*)")
_PYGLET_UNUSED = ("pyglet.experimental", "pyglet.media", "pyglet.gui")


def build(folder: str) -> None:
    work = Path(folder)
    request = json.loads((work / REQUEST).read_bytes())
    tops = {name.partition(".")[0] for name in [*request["imports"], *request["packages"]]}
    third_party = sorted(tops - sys.stdlib_module_names - set(_ENGINE_LIBRARIES))
    slim = not third_party and tops.isdisjoint(_NEED_OPTIONAL)
    # Only with the engine's libraries is it known what is not missed.
    excluded = [*_NOT_FOR_PLAYERS, *(_OPTIONAL if slim else ())]
    libraries = list(OPTIONAL_LIBRARIES) if third_party else request["libraries"]
    excluded += OPTIONAL_LIBRARIES.keys() - libraries
    package = work / PACKAGES / "ecsworld"
    analysis = Analysis(
        [str(work / ENTRY)],
        pathex=[str(work / PACKAGES)],
        datas=[
            *((str(package / name), f"ecsworld/{name}") for name in DATA_FOLDERS),
            *(data for top in third_party for data in collect_data_files(top)),
        ],
        hiddenimports=[
            *_modules_in(package, ("ecsworld.cli", "ecsworld.__main__", "ecsworld.export")),
            *_modules_in(Path(pyglet.__file__).parent, _PYGLET_UNUSED),
            *(name for top in request["packages"] for name in collect_submodules(top)),
            *libraries,
            "_cffi_backend",
        ],
        excludes=[name for name in excluded if name not in tops],
        # As text, so that the author's paths can be taken out of it.
        module_collection_mode=dict.fromkeys(_sysconfig_modules(), "py"),
    )
    files = [entry for entry in [*analysis.binaries, *analysis.datas] if _is_wanted(*entry)]
    program = EXE(
        PYZ(analysis.pure),
        analysis.scripts,
        [("X utf8", None, "OPTION")] if sys.platform != "win32" else [],
        exclude_binaries=True,
        name=PROGRAM,
        console=sys.platform != "win32",
        contents_directory=INTERNAL,
        upx=False,
    )
    COLLECT(program, files, name=PROGRAM, upx=False)
    sources: list[Any] = [source for _, source, _ in [*analysis.pure, *files]]
    (work / COLLECTED).write_text(json.dumps(sources), encoding="ascii")


def _is_wanted(name: str, source: str, kind: str) -> bool:
    if kind == "SYMLINK":
        # Nothing needs the links to a wheel's own libraries, and an archive would hold a copy for each.
        return Path(source).parent.suffix != ".libs"
    return not (_PLAYERS_LIBRARIES.fullmatch(name) or (kind == "DATA" and _INSTALL_RECORDS.fullmatch(Path(name).name)))


def _modules_in(package: Path, left_out: tuple[str, ...]) -> list[str]:
    """By their files: importing them, as PyInstaller would to list them, fails for those of other systems."""
    names = (".".join(path.relative_to(package.parent).with_suffix("").parts) for path in package.rglob("*.py"))
    return [name.removesuffix(".__init__") for name in names if not name.startswith(left_out)]


def _sysconfig_modules() -> list[str]:
    return [name for name in sys.modules if name.startswith("_sysconfigdata")]
