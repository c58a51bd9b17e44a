"""A world with a scene and plugins on disk, which a test edits, closes and opens again. Nothing is drawn."""

from contextlib import ExitStack

from plugin_steps import poll_files, write
from saved_worlds import opened

from ecsworld import Commands, Props
from ecsworld.core.providing import provide_all
from ecsworld.live_reload.live_scene import LiveScene
from ecsworld.saves.saver import Saver

PARTS = ("block_ticks", "history", "console", "plugin_care", "ground")


def table(name=None, **keys):
    """Values are TOML text, and a capitalised key is a component."""
    keys = {"model": '"ecsworld:barrels"'} | ({"name": f'"{name}"'} if name else {}) | keys
    return "[[props]]\n" + "".join(f"{'components.' * key[0].isupper()}{key} = {it}\n" for key, it in keys.items())


class SavedProject:
    def __init__(self, folder):
        self.folder, self.path, self.scene = folder, folder / "a.world", folder / "scene.toml"
        self.app = self.world = None
        self._open = ExitStack()
        self.edit_scene("")

    def open(self, *plugins):
        """Each is a setup function, or the name of a file that has been given to edit_plugin."""
        self.close()
        sources = [plugin if callable(plugin) else self.folder / f"{plugin}.py" for plugin in plugins]
        self.app = self._open.enter_context(opened(self.path, also=PARTS, scene=self.scene, plugins=sources))
        self.world = self.app.world
        provide_all(self.app, LiveScene)
        self.app.tick()
        return self.world

    def close(self):
        self.app = self.world = None
        self._open.close()

    def edit_scene(self, *tables):
        self.scene.write_text('[world]\nterrain = "flat"\n' + "".join(tables), encoding="utf-8")
        if self.app is not None:
            live = self.app.resource(LiveScene)
            live.document.merge_file(live.document.read_file())
            live.apply()

    def edit_plugin(self, name, text):
        write(self.folder, {f"{name}.py": text})
        if self.app is not None:
            poll_files(self.app)

    def run(self, command):
        return self.app.resource(Commands).run(command)

    def save(self):
        self.app.resource(Saver).save()

    def find(self, name):
        return self.app.resource(Props).find(name)

    def all(self, kind):
        return [component for _, (component,) in self.world.query(kind)]
