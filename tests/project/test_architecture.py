"""The rules of the layout, and those that keep the renderer within OpenGL 3.3 core."""

import ast
import graphlib
import re
import subprocess
from collections import Counter

import pytest
from manual import text_of
from support import OUTPUT, ROOT, python, tool

from ecsworld import jit
from ecsworld.render.programs import VARIANTS, sources
from ecsworld.sandbox import PARTS

MAPPED = ("assets", "components", "shaders", "systems")
BASICS = (
    "errors",
    "maths",
    "colors",
    "theme",
    "jit",
    "jit_calls",
    "jit_pointers",
    "compiling",
    "numba_patches",
    "images",
    "files",
    "paths",
    "assets",
    "shaders",
)
LIBRARIES = ("ecs", "voxel", "gltf", "physics", "geometry", "gpu", "ui")
SIMULATION = (
    *("core", "serialization", "controls", "hierarchy", "blocks", "block_ticks", "props", "collision", "bodies"),
    *("rigid_bodies", "ground", "scene", "player", "navigation", "zones", "animals", "sky", "particles", "history"),
    *("scene_blocks", "scene_copies", "occluders", "weather", "growth"),
    *("plugins", "saves", "doors", "homes", "build_tools"),
    *("items", "health", "creatures", "drops"),
)
PRESENTATION = (
    *("render", "passes", "sound", "debug_view", "hud", "menus", "console", "palette", "live_reload", "editor"),
    *("avatar", "widgets", "screens", "inspector", "window", "signs", "build_view", "horizon", "world_map"),
    "precipitation",
    "item_view",
)
ASSEMBLY = (
    *("cli", "sandbox", "testing", "launch", "standalone", "public", "offscreen", "onscreen", "viewer", "warmup"),
    *("export", "__init__", "__main__"),
)
LAYERS = (BASICS, LIBRARIES, ("components",), SIMULATION, PRESENTATION, ("survival",), ASSEMBLY)
"""From the bottom up. A folder imports from its own layer and those below."""
RANK = {part: rank for rank, parts in enumerate(LAYERS) for part in parts}
SOURCES = sorted(path for folder in ("ecsworld", *MAPPED) for path in (ROOT / folder).rglob("*.py"))


def module_of(path):
    name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    return name if name.startswith("ecsworld") else f"ecsworld.{name}"


def part_of(module):
    """A feature's systems count as the feature."""
    return (*module.replace("ecsworld.systems", "ecsworld").split(".")[1:], "__init__")[0]


def imports(tree):
    """Those inside functions, and those for type checking, count too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in TREES else node.module for name in names)


def cycles(links):
    """Those links that lie on a cycle, as text."""
    graph = {}
    for user, used in links:
        graph.setdefault(user, set()).update({used} - {user})
    found = []
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            ring = error.args[1][::-1]
            found.append(" -> ".join(ring))
            graph[ring[0]].remove(ring[1])
        else:
            return found


TREES = {module_of(path): ast.parse(path.read_text(encoding="utf-8")) for path in SOURCES}
LINKS = sorted({(module, used) for module, tree in TREES.items() for used in imports(tree)})
INTERNAL = [(module, used) for module, used in LINKS if used in TREES and "ecsworld" not in (module, used)]
SYSTEMS = {module: tree for module, tree in TREES.items() if module.startswith("ecsworld.systems.")}


def test_every_folder_has_a_layer():
    assert set(map(part_of, TREES)) == set(RANK), "Put the new folder or module in one of the LAYERS."


def test_the_manual_has_every_folder():
    listed = set(re.findall(r"`(\w+)/?`", text_of("architecture.md")))
    assert {path.parent.name for path in ROOT.glob("ecsworld/*/__init__.py")} - listed == set()


def test_a_feature_has_one_name_in_every_top_level_folder():
    features = {path.parent.name for path in ROOT.glob("ecsworld/*/plugin.py")}
    assert features == {*PARTS.values(), "viewer"}
    assert {part_of(module) for module in SYSTEMS} <= features
    assert [module for module, tree in SYSTEMS.items() if module.count(".") == 2 and tree.body[1:]] == []
    tested = {path.parent.name for path in ROOT.glob("tests/**/test_*.py")}
    assert features - tested == set()
    assert tested - set(RANK) == {"examples", "project"}


def test_imports_go_one_way():
    assert [link for link in INTERNAL if RANK[part_of(link[1])] > RANK[part_of(link[0])]] == []


def test_simulation_imports_nothing_that_draws():
    drawing = ("ecsworld.gpu", "ecsworld.ui", "ecsworld.shaders", "pyglet")
    assert [
        (module, used) for module, used in LINKS if part_of(module) in SIMULATION and used.startswith(drawing)
    ] == []


def test_no_modules_import_each_other_in_a_cycle():
    assert cycles(INTERNAL) == []


def test_no_features_import_each_other_in_a_cycle():
    assert cycles(map(part_of, link) for link in INTERNAL) == []


def test_no_folders_of_a_package_import_each_other_in_a_cycle():
    inside = [link for link in INTERNAL if all(name.count(".") > 2 and name not in SYSTEMS for name in link)]
    assert cycles((name.rpartition(".")[0] for name in link) for link in inside) == []


def test_the_libraries_know_nothing_of_each_other():
    pairs = {(part_of(module), part_of(used)) for module, used in INTERNAL}
    assert {(part, used) for part, used in pairs if part != used and {part, used} <= set(LIBRARIES)} == {("ui", "gpu")}


def test_only_plugins_import_systems():
    """What other code needs from a system's file belongs in the feature's folder in ecsworld/."""
    assert [(module, used) for module, used in INTERNAL if used in SYSTEMS and not module.endswith(".plugin")] == []


def test_every_public_class_among_the_systems_is_a_system():
    """Resources and events belong to the feature's folder in ecsworld/."""
    strays = [
        f"{module}.{node.name}"
        for module, tree in SYSTEMS.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
        if "__call__" not in [getattr(member, "name", "") for member in node.body]
    ]
    assert strays == []


def test_no_two_classes_have_one_name():
    names = Counter(node.name for tree in TREES.values() for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []


def test_only_the_world_imports_esper():
    assert {part_of(module) for module, used in LINKS if used.split(".")[0] == "esper"} == {"ecs"}


def test_importing_ecsworld_imports_neither_numba_nor_opengl():
    result = python("-c", "import sys, ecsworld.components; from ecsworld import *; print(*sys.modules)")
    assert "ecsworld.core.app" in result.stdout.split()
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
    allowed = set((ROOT / "tests" / "project" / "opengl_3_3_core.txt").read_text(encoding="utf-8").split())
    text = "".join(path.read_text(encoding="utf-8") for path in SOURCES)
    used = set(re.findall(r"\bgl\.(gl[A-Z]\w+|GL_\w+)", text))
    assert "glMultiDrawElementsBaseVertex" in used
    assert used - allowed == set()


@pytest.mark.parametrize("name", VARIANTS)
def test_every_shader_variant_compiles_and_links_as_glsl_330(name, tmp_path):
    paths = tmp_path / "shader.vert", tmp_path / "shader.frag"
    for path, source in zip(paths, sources(name), strict=True):
        assert source.text.startswith("#version 330 core\n")
        path.write_text(source.text, encoding="utf-8")
    result = subprocess.run([tool("glslangValidator"), "-l", "-q", *paths], check=False, **OUTPUT)
    assert result.returncode == 0 and "WARNING" not in result.stdout, result.stdout
    # Mesa gives a stage 32 samplers, and macOS 16. A sampler's type is from 0x8B5D to 0x8B64, or 0x8DC0 to 0x8DD8.
    for path in paths:  # Linked, it would count the vertex shader's for both.
        declared = re.findall(r"uniform\s+(?:\w+\s+)?\w*sampler\w*\s+([^;]*);", path.read_text(encoding="utf-8"))
        if len(declared) <= 16 and all(map(str.isidentifier, declared)):
            continue
        listed = subprocess.run([tool("glslangValidator"), "-l", "-q", path], check=True, **OUTPUT).stdout
        assert "Uniform reflection" in listed
        assert len(re.findall(r"type (?:8b5[d-f]|8b6[0-4]|8dc[0-59a-f]|8dd[0-8]),", listed)) <= 16


def test_the_kernel_cache_is_named_for_every_kernel_and_the_voxel_modules_that_kernels_import():
    package = ROOT / "ecsworld"
    hashed = {module_of(path) for pattern in jit._KERNEL_SOURCES for path in package.glob(pattern)}
    kernels = {module_of(path) for path in SOURCES if re.search(r"^@(kernel|routine)", path.read_text("utf-8"), re.M)}
    used = {name for module in kernels for name in imports(TREES[module]) if name.startswith("ecsworld.voxel.")}
    assert len(kernels) > 50 and not (kernels | used) - hashed
