"""Where the relative path of a block's texture, or of a shader, starts from."""

import runpy
from contextlib import closing

import pytest
from PIL import Image
from plugin_steps import write

from ecsworld import App, EcsworldError, Passes, Stage, add_parts
from ecsworld.blocks.textures import BlockTextures
from ecsworld.ecs.ownership import Ownership
from ecsworld.plugins.loading import load_plugins

ADD = """
def add(app, *_):
    app.resource(Blocks).add("ore", "ore.png")
    app.resource(Passes).add_effect("tint", "tint.frag")
"""
FROM_HELPER = "\nimport runpy\nadd = runpy.run_path(__file__.rpartition('mod')[0] + 'lib/helper.py')['add']\n"
IN_SETUP = "setup = lambda app: add(app)"


@pytest.fixture
def app():
    with closing(App()) as app:
        add_parts(app, "voxels")
        app.add_resource(Passes(app.resource(Ownership)))
        yield app


def put_assets(*folders):
    for folder in folders:
        write(folder, {"tint.frag": "vec4 effect() {}"})
        Image.new("RGB", (16, 16)).save(folder / "ore.png")


def folders_used(app):
    (texture,), (effect,) = app.resource(BlockTextures).files.values(), app.resource(Passes)._listed().values()
    return {texture.parent, effect.fragment.parent}


@pytest.mark.parametrize(
    ("present", "used"), [(["mod"], "mod"), (["mod", "lib"], "mod"), (["lib"], "lib")], ids=["plugin", "both", "helper"]
)
def test_a_helper_in_another_folder_finds_the_plugins_files_and_then_its_own(app, tmp_path, present, used):
    write(tmp_path, {"lib/helper.py": ADD, "mod/ores.py": FROM_HELPER + IN_SETUP})
    put_assets(*(tmp_path / name for name in present))
    load_plugins(app, [tmp_path / "mod/ores.py"])
    assert folders_used(app) == {tmp_path / used}


@pytest.mark.parametrize(("present", "used"), [(["mod"], "mod"), (["mod", "mod/inner"], "mod/inner")])
def test_a_module_in_a_subfolder_finds_its_own_files_and_then_the_packages(app, tmp_path, present, used):
    write(tmp_path, {"mod/inner/__init__.py": ADD, "mod/__init__.py": f"from .inner import add\n{IN_SETUP}"})
    put_assets(*(tmp_path / name for name in present))
    load_plugins(app, [tmp_path / "mod"])
    assert folders_used(app) == {tmp_path / used}


@pytest.mark.parametrize(
    "setup",
    [
        IN_SETUP,
        "setup = lambda app: app.on(Started, lambda event: add(app))",
        "setup = lambda app: app.add_system(lambda world, dt: add(app), Stage.INPUT)",
    ],
    ids=["setup", "handler", "system"],
)
def test_a_setup_function_has_the_folder_of_its_file_whenever_its_code_runs(app, tmp_path, setup):
    write(tmp_path, {"lib/helper.py": ADD, "mod/script.py": FROM_HELPER + setup})
    put_assets(tmp_path / "mod")
    app.add_plugin(runpy.run_path(str(tmp_path / "mod/script.py"))["setup"], "ores")
    app.run_stages(Stage.INPUT, Stage.INPUT)
    assert folders_used(app) == {tmp_path / "mod"}


def test_a_script_with_no_plugin_starts_from_its_own_folder(app, tmp_path):
    write(tmp_path, {"script.py": ADD + "add(app)"})
    with pytest.raises(EcsworldError) as refusal:
        runpy.run_path(str(tmp_path / "script.py"), {"app": app})
    assert str(tmp_path / "ore.png") in str(refusal.value)
    put_assets(tmp_path)
    runpy.run_path(str(tmp_path / "script.py"), {"app": app})
    assert folders_used(app) == {tmp_path}
