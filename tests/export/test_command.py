"""`ecsworld export`, with a script in place of PyInstaller's program. scripts/other_platforms.py makes real ones."""

import shlex
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import esper
import pytest
from manual import snippet
from support import ROOT, linux_only

from ecsworld.export import building, destination, freezing, licenses
from ecsworld.export.manifest import read_manifest

pytestmark = linux_only


@pytest.fixture
def export(ecsworld, tmp_path, monkeypatch):
    """Exports the starter project. The program ends with the status in `export.trial`."""

    def freeze(work, imports, packages, libraries, report):
        (work / "dist" / "_internal").mkdir(parents=True)
        (program := work / "dist" / freezing.PROGRAM).write_text(f"#!/bin/sh\necho It is so.\nexit {run.trial}\n")
        program.chmod(0o755)
        return program.parent, [Path(esper.__file__)]

    def run(output="Sheep", *more):
        return ecsworld("export", "scene.toml", "--plugin", "hop.py", "-o", output, *more)

    run.trial = 0
    monkeypatch.setattr("ecsworld.cli.export.require_pyinstaller", lambda: None)
    monkeypatch.setattr(building, "freeze", freeze)
    monkeypatch.setattr(building, "_add_kernels", lambda *_: None)
    # Reading every installed package's list of files is slow.
    packages = list(map(metadata.distribution, ("esper", "pyglm", "pluggy")))
    monkeypatch.setattr(licenses, "metadata", SimpleNamespace(distributions=lambda: packages))
    monkeypatch.setenv("ECSWORLD_HOME", str(tmp_path / ".home"))
    ecsworld("new", ".")
    return run


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_the_manuals_command_lists_what_it_takes_and_makes_the_folder(export, ecsworld, tmp_path):
    install, command = snippet("export.md", "ecsworld export scene.toml").splitlines()
    assert "ecsworld[export]" in install and "\nexport = [" in (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    result = ecsworld(*shlex.split(command)[1:])
    assert result.status == 0, result.err
    assert "The game's files:\n  hop.py\n  models/sheep.glb\n  scene.toml\n" in result.out
    assert "Trying the game" in result.err and "warning" not in result.err
    folder = tmp_path / "Sheep"
    assert sorted(path.name for path in folder.iterdir()) == ["README.txt", "Sheep", "_internal", "licenses"]
    assert (folder / "_internal" / "game" / read_manifest(folder / "_internal").plugins[0]).is_file()
    licensed = {path.parent.name for path in folder.glob("licenses/*/*")}
    assert licensed == {"python", "esper"}


def test_without_the_extra_it_says_how_to_install_it(ecsworld, monkeypatch):
    monkeypatch.setattr(freezing, "find_spec", lambda name: None)
    result = ecsworld("export", "scene.toml", "-o", "Sheep")
    assert result.status == 1 and 'pip install "ecsworld[export]"' in result.err


@pytest.mark.parametrize(
    ("output", "said"),
    [
        (".", "is not an earlier export"),
        ("models", "is not an earlier export"),
        ("hop.py", "is a file"),
        ("hop.py/Sheep", "Cannot write in"),
        ("licenses", "cannot be one"),
        ("/", "cannot be one"),
        ("x" * 300, "too long"),
    ],
)
def test_a_folder_that_cannot_be_exported_to_is_left_alone(export, tmp_path, output, said):
    before = snapshot(tmp_path)
    result = export(output)
    assert result.status == 1 and said in result.err
    assert snapshot(tmp_path) == before


def test_a_later_export_replaces_only_what_an_export_wrote(export, tmp_path):
    export("Old")
    folder = (tmp_path / "Old").rename(tmp_path / "Sheep")
    for name in ("Sheep", "manual.pdf", "_internal/stale"):
        (folder / name).write_text("mine")
    assert "is not from an export, and would be overwritten" in export().err
    (folder / "Sheep").unlink()
    assert "part of the export that would be replaced" in export("Sheep", "--include", "Sheep/README.txt").err
    assert export().status == 0
    assert sorted(path.name for path in folder.iterdir()) == [
        "README.txt",
        "Sheep",
        "_internal",
        "licenses",
        "manual.pdf",
    ]
    assert not (folder / "_internal" / "stale").exists()


def test_a_game_that_does_not_start_leaves_the_earlier_export_whole(export, tmp_path):
    export()
    before, export.trial = snapshot(tmp_path), 1
    for output in ("Sheep", "new/Sheep"):
        result = export(output)
        assert result.status == 1 and "does not start, so nothing was written.\nIt is so." in result.err
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(("output", "failing"), [*(("Sheep", move) for move in (0, 3, 4, 7)), ("new/Sheep", 2)])
def test_a_failure_while_it_is_put_in_place_is_undone(export, tmp_path, monkeypatch, output, failing):
    export()
    before, moves = snapshot(tmp_path), iter(range(99))
    export.trial = "0 # another program"

    def move(source, target):
        if next(moves) == failing:
            raise PermissionError(13, "It is in use", str(source))
        source.replace(target)

    monkeypatch.setattr(destination, "move_into_place", move)
    result = export(output)
    assert result.status == 1 and "is as it was" in result.err and "It is in use" in result.err
    assert snapshot(tmp_path) == before


def test_a_mistake_in_the_game_is_found_before_the_build(export, ecsworld, tmp_path, monkeypatch):
    monkeypatch.setattr(building, "freeze", None)
    assert "add --plugin hop.py" in ecsworld("export", "scene.toml", "-o", "Sheep").err
    (tmp_path / "hop.py").write_text("import not_installed")
    assert "hop.py, line 1: ModuleNotFoundError" in export().err
    assert not (tmp_path / "Sheep").exists()


def test_a_path_that_cannot_be_rewritten_is_pointed_out(export, tmp_path):
    with (tmp_path / "hop.py").open("a") as plugin:
        plugin.write(f"# Drawn in {tmp_path / 'art'}\n")
    assert "warning: hop.py holds a path of this computer" in export().err


def test_the_authors_licences_stay_through_later_exports(export, tmp_path):
    export()
    (mine := next(tmp_path.rglob("licenses")) / "art" / "mine.txt").parent.mkdir()
    mine.write_text("CC0", "utf-8")
    for _ in range(2):
        assert export().status == 0 and mine.read_text("utf-8") == "CC0"


def test_every_data_file_of_the_engine_is_collected(tmp_path):
    freezing._copy_ecsworld(tmp_path)
    data = [path for path in tmp_path.rglob("*.*") if path.is_file() and path.suffix not in (".py", ".typed")]
    missed = [path for path in data if not any(path.is_relative_to(tmp_path / it) for it in freezing.DATA_FOLDERS)]
    assert data and not missed
