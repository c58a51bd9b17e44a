"""The rules of the layout, and those that keep the renderer within OpenGL 3.3 core."""

import ast
import graphlib
import re
import subprocess

import pytest
from manual import text_of
from support import OUTPUT, ROOT, python, tool

from ecsworld.render.programs import VARIANTS, sources

MAPPED = ("assets", "components", "shaders", "systems")
LIBRARIES = ("ecs", "voxel", "gltf", "physics", "gpu")
LAYERS = (
    ("errors", "maths", "colors", "jit", "images", "files", "paths", "assets", "shaders"),
    LIBRARIES,
    ("models",),
    ("components",),
    ("app", "ticking", "resources", "events"),
    ("render", "editing", "plugins", "props", "scene", "console", "preferences", "saves", "sound", "ui", "window"),
    ("systems",),
    ("builtin",),
    (
        "cli",
        "sandbox",
        "testing",
        "launch",
        "library",
        "public",
        "offscreen",
        "onscreen",
        "viewer",
        "warmup",
        "__init__",
        "__main__",
    ),
)
"""From the bottom up. A part imports from its own layer and those below."""
RANK = {part: rank for rank, parts in enumerate(LAYERS) for part in parts}
SOURCES = sorted(path for folder in ("ecsworld", *MAPPED) for path in (ROOT / folder).rglob("*.py"))


def part_of(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    return parts[1] if parts[0] == "ecsworld" else parts[0]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


LINKS = [(part_of(path), name, path.relative_to(ROOT).as_posix()) for path in SOURCES for name in imports(path)]
INTERNAL = [(part, name.split(".")[1], path) for part, name, path in LINKS if name.startswith("ecsworld.")]


def test_every_part_has_a_layer():
    assert set(map(part_of, SOURCES)) <= set(RANK), "Add the new module to LAYERS."


def test_the_manual_has_every_package_in_its_layer():
    rows = re.findall(r"^\| [\w-]+ \| (`.*`) \|", text_of("architecture.md"), re.MULTILINE)
    listed = {part: rank for rank, row in enumerate(reversed(rows)) for part in re.findall(r"\w+", row)}
    assert listed.items() <= RANK.items()
    assert {*MAPPED, *(path.parent.name for path in ROOT.glob("ecsworld/*/__init__.py"))} <= set(listed)


def test_imports_go_one_way():
    assert [(path, used) for part, used, path in INTERNAL if RANK.get(used, len(LAYERS)) > RANK.get(part, 0)] == []


def test_no_parts_of_a_layer_import_each_other_in_a_ring():
    order = graphlib.TopologicalSorter()
    for part, used, _ in INTERNAL:
        if part != used:
            order.add(part, used)
    order.prepare()


def test_the_libraries_know_nothing_of_each_other():
    assert [(path, used) for part, used, path in INTERNAL if part != used and {part, used} <= set(LIBRARIES)] == []


def test_systems_never_import_each_other():
    assert [path for part, used, path in INTERNAL if part == used == "systems"] == []


def test_only_the_world_imports_esper():
    assert {part for part, name, _ in LINKS if name.split(".")[0] == "esper"} == {"ecs"}


def test_importing_ecsworld_imports_neither_numba_nor_opengl():
    result = python("-c", "import sys, ecsworld.components; from ecsworld import *; print(*sys.modules)")
    assert "ecsworld.app" in result.stdout.split()
    assert not {"numba", "opensimplex", "pyglet.gl", "pyglet.window"} & set(result.stdout.split())


def test_help_imports_nothing_heavy():
    result = python("-X", "importtime", "-m", "ecsworld", "--help")
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "Usage" in result.stdout and "typer" in loaded
    assert not {"numpy", "pyglm", "PIL", "pydantic"} & loaded


def test_the_typing_mirror_matches_the_package():
    """scripts/link_typing.py mends it. mypy silently skips what the mirror lacks."""
    mirror = [path for path in (ROOT / ".typing" / "ecsworld").iterdir() if path.name != "__pycache__"]
    if not any(path.is_symlink() for path in mirror):
        pytest.skip("this checkout has no symbolic links")
    package = [*(ROOT / "ecsworld").iterdir(), *(ROOT / name for name in MAPPED)]
    expected = {path.name: path for path in package if path.name != "__pycache__"}
    assert {path.name: path.resolve() for path in mirror} == expected


def test_every_possessive_group_ends_in_a_branch_that_fails():
    """Debian 12's Python 3.11.2 matches (...)*+ wrongly, and (...|(?!))*+ rightly."""
    bare = re.compile(r"(?<!\|\(\?!\))\)[*+?]\+")
    assert [path for path in SOURCES if bare.search(path.read_text(encoding="utf-8"))] == []


def test_only_opengl_3_3_core_is_used():
    """Mesa would let a later call through, and macOS would not."""
    allowed = set((ROOT / "tests" / "opengl_3_3_core.txt").read_text(encoding="utf-8").split())
    text = "".join(path.read_text(encoding="utf-8") for path in SOURCES)
    used = set(re.findall(r"\bgl\.(gl[A-Z]\w+|GL_\w+)", text))
    assert "glMultiDrawElementsBaseVertex" in used
    assert used - allowed == set()


@pytest.mark.parametrize("name", VARIANTS)
def test_every_shader_variant_compiles_and_links_as_glsl_330(name, tmp_path):
    paths = tmp_path / "shader.vert", tmp_path / "shader.frag"
    for path, source in zip(paths, sources(name), strict=True):
        assert source.startswith("#version 330 core\n")
        path.write_text(source, encoding="utf-8")
    result = subprocess.run([tool("glslangValidator"), "-l", "-q", *paths], check=False, **OUTPUT)
    assert result.returncode == 0 and "WARNING" not in result.stdout, result.stdout
    # Mesa gives a stage 32 samplers, and macOS 16. A sampler's type is from 0x8B5D to 0x8B64, or 0x8DC0 to 0x8DD8.
    samplers = re.findall(r"type (?:8b5[d-f]|8b6[0-4]|8dc[0-59a-f]|8dd[0-8]),.* stages (\d+)", result.stdout)
    assert all(sum(bool(int(stages) & stage) for stages in samplers) <= 16 for stage in (1, 16))
