"""Damaged worlds, which are opened, played, saved and opened again."""

import base64
import io
import json
import logging
import re
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any, TypeAlias

from ecsworld import App, BlockEntities, BlockTicks, Props, Voxels
from ecsworld.components import (
    Animation,
    Body,
    Camera,
    Collider,
    Hotbar,
    Light,
    Material,
    Name,
    Parent,
    Player,
    Prop,
    Transform,
    Wander,
)
from ecsworld.components.mesh import Mesh
from ecsworld.launch import Launch
from ecsworld.saves.catalogue import scene_of
from ecsworld.saves.storage.errors import SaveError
from fuzzing import mod, playing, scene
from fuzzing.cases import Outcome, is_safe_line, small_files
from fuzzing.mutating import TEXT, WHOLE, Values, damaged, how_many, overwritten

Rows: TypeAlias = dict[tuple[Any, Any], bytes]

_CELLS = {(1, 70, 1): "oak_stairs[facing=east,half=top]", (-9, 64, 3): "mod:jade", (5, 63, -9): "water"}
_EDITED = (2, 90, 2)
_ODD = (
    *({"$entity": key} for key in ("1", "2", "3", "99", "player", "camera", "world", "scene:fence", None, [])),
    *({"$as_is": value} for value in (None, "a", 1e308, [], {"$tuple": []}, {"$entity": "1"})),
    *({"$mesh": "world"}, {"$int": "f" * 5000}, {"$class": "Item"}, {"$dvec2": [1, 2]}, {"$bytes": ""}),
    *({"$kept": {"weight": value}, "$defaults": value} for value in ([], [[]], [{"$held": 1}], [{"$held": [[9]]}], 1)),
    *({"$subclass": "Item", "value": [], "$in": "os:"}, {"$scalar": 1, "dtype": "O"}, {"$changes": True}),
)
_TOKENS = (b"[" * 2000, b"9" * 5000, b"e999", b"\\ud800", b"\xff", b"\0", b'"', b"\n")
_UNUSABLE = "cannot be (used|loaded)"
_PAGE = 4096


class Cases:
    def __init__(self, folder: Path, corpus: Path | None) -> None:
        scene.furnish(folder)
        self.path, self._scene = folder / "saves" / "a.world", folder / "scene.toml"
        self._scene.write_bytes(scene.OWN.read_bytes())
        with playing.played(app := self._open(drawn=False), drawn=False):
            _populate(app, folder)
        with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
            database.execute("""INSERT INTO components VALUES ('1', 'absent:Thing', '{"size":1}')""")
            database.execute("""UPDATE meta SET value = '"mark"' WHERE key = 'writer'""")
            # With nothing left of this run, the same seed gives the same bytes.
            database.execute("UPDATE components SET data = replace(data, ?, '..')", (str(folder.resolve()),))
            database.execute("UPDATE meta SET value = replace(value, ?, '..')", (str(folder.resolve()),))
            database.execute("VACUUM")
        older = Path(__file__).resolve().parents[2] / "tests" / "saves"
        paths = self.path, *small_files(older, ".world"), *small_files(corpus, ".world")
        self._worlds = [path.read_bytes() for path in paths]
        self._sound = [_rows(data, "components") for data in self._worlds]
        records = [{name: json.loads(text)} for rows in self._sound for (_, name), text in rows.items()]
        self._values = Values(records, _ODD)

    def make(self, luck: Random) -> bytes:
        data = self._worlds[0] if luck.random() < 0.9 else luck.choice(self._worlds)
        if luck.random() < 0.25:
            return _with_damaged_page(data, luck) if luck.random() < 0.85 else damaged(data, luck)
        with closing(_in_memory(data)) as database:
            weights = {self._component: 12, self._chunk: 3, self._meta: 1, _move_row: 2}
            weights |= {self._arrays: 4} if _has_arrays(database) else {}
            for _ in range(how_many(luck)):
                change = luck.choices(list(weights), list(weights.values()))[0]
                # An earlier change may have left nothing of the kind to change.
                with suppress(ValueError, TypeError, LookupError, RecursionError, sqlite3.IntegrityError, zlib.error):
                    change(database, luck)
            return database.serialize()

    def check(self, drawn: bool) -> Outcome:
        before = self.path.read_bytes()
        for other in set(self.path.parent.iterdir()) - {self.path}:
            other.unlink()
        with _complaints() as complaints:
            scene_of(self.path)
            try:
                app = self._open(drawn)
            except SaveError as error:
                assert self.path.name in str(error) and is_safe_line(error), error
                assert self.path.read_bytes() == before and [*self.path.parent.iterdir()] == [self.path]
                return "refused"
            with playing.played(app, drawn):
                for cell in _CELLS:
                    app.resource(Voxels).state(cell)
                app.resource(Voxels).set(_EDITED, "lamp")
        self._require_kept(before, " ".join(complaints))
        with closing(self._open(drawn=False)) as app:
            app.start()
            assert app.resource(Voxels).get(_EDITED) == "lamp"
        return "loaded"

    def _open(self, drawn: bool) -> App:
        return playing.built(Launch(world=self.path, scene=self._scene, plugins=[mod.named]), drawn)

    def _require_kept(self, before: bytes, complaints: str) -> None:
        after = self.path.read_bytes()
        kept = {data for table in ("chunks", "components", "damaged") for data in _rows(after, table).values()}
        for key, data in _rows(before, "chunks").items():
            assert data in kept or (key == (b"0", b"0") and "x = 0, z = 0" not in complaints), f"chunk {key} is lost"
        rows = _rows(before, "components")
        if not all(map(_is_record, rows.values())):
            # Nothing says what the unreadable one needs.
            assert {entity for entity, _ in rows} <= {entity for entity, _ in _rows(after, "components")}
        assert all(data in kept or _is_record(data) for data in rows.values()), "an unreadable row is lost"
        # A complaint names no row, so only a lone change can be matched to it.
        for sound in (sound for sound in self._sound if sound.keys() == rows.keys()):
            odd = [data for key, data in rows.items() if data != sound[key]]
            assert len(odd) != 1 or odd[0] in kept or not re.search(_UNUSABLE, complaints), f"{odd} is lost"

    def _component(self, database: sqlite3.Connection, luck: Random) -> None:
        row, name, text = luck.choice(database.execute("SELECT rowid, name, data FROM components").fetchall())
        if luck.random() < 0.1:
            text = damaged(text, luck, _TOKENS)
        elif name == b"Mesh":
            text = json.dumps({"data": _with_damaged_array(text.split(b'"')[3], luck)}).encode()
        else:
            text = json.dumps(self._values.changed({name: json.loads(text)}, luck).get(name)).encode()
        database.execute("UPDATE components SET data = CAST(? AS TEXT) WHERE rowid = ?", (text, row))

    def _arrays(self, database: sqlite3.Connection, luck: Random) -> None:
        row, data = luck.choice(database.execute("SELECT rowid, data FROM arrays").fetchall())
        header, _, columns = data[4:].partition(b"\n")
        if (roll := luck.random()) < 0.4:
            header = json.dumps(self._values.changed(json.loads(header), luck)).encode()
        else:
            columns = overwritten(columns, luck)
        body = header + b"\n" + columns
        data = zlib.crc32(body).to_bytes(4, "little") + body if roll < 0.9 else damaged(data, luck)
        database.execute("UPDATE arrays SET data = ? WHERE rowid = ?", (data, row))

    def _chunk(self, database: sqlite3.Connection, luck: Random) -> None:
        row, data = luck.choice(database.execute("SELECT rowid, data FROM chunks").fetchall())
        header, _, pages = zlib.decompress(data).partition(b"\n")
        roll = luck.random()
        if roll < 0.6:
            header = json.dumps(self._values.changed(json.loads(header), luck)).encode()
        elif roll < 0.7:
            header = damaged(header, luck, _TOKENS)
        elif roll < 0.9:
            pages = damaged(pages, luck)
        data = zlib.compress(header + b"\n" + pages) if roll < 0.9 else damaged(data, luck)
        database.execute("UPDATE chunks SET data = ? WHERE rowid = ?", (data, row))

    def _meta(self, database: sqlite3.Connection, luck: Random) -> None:
        key, text = luck.choice(database.execute("SELECT key, value FROM meta").fetchall())
        if luck.random() < 0.2:
            text = damaged(text, luck, _TOKENS)
        else:
            text = json.dumps(self._values.changed({key: json.loads(text)}, luck).get(key)).encode()
        database.execute("UPDATE meta SET value = CAST(? AS TEXT) WHERE key = ?", (text, key.decode()))


def _populate(app: App, folder: Path) -> None:
    world, props = app.world, app.resource(Props)
    app.resource(Voxels).fill((0, 96, 0), (15, 111, 15), "glass")
    for cell, block in _CELLS.items():
        app.resource(Voxels).set(cell, block)
    ((player, _),), figure = world.query(Player), folder / "models" / "figure.glb"
    walker = world.spawn(Prop(figure, variant="Glossy"), Animation("rotation"), Transform((3, 64, 0)), Collider("box"))
    world.add(walker, Wander(walk="rotation", rests=("weights",)), Body(), Name("walker"), Hotbar(["sand"]))
    paint = Material("red", emissive="blue", opacity=0.5, unlit=False)
    crate = world.spawn(Prop(Mesh.box(texture=[[0.5]])), paint, Transform((0, 64, 0)))
    world.add(crate, mod.Chest([mod.Item("key")], weight=1.0, slots={1: ("a", True)}, anything={1, 2}))
    world.spawn(mod.Pet(player, [crate, *props.primitives(walker)]), Light(angle=30), Transform(), Parent(crate))
    world.spawn(mod.Pet(props.find("fence")), Camera(), Transform((0, 2, 4)), Parent(props.node(walker, "tip")))
    world.spawn_many(2, mod.Bee(crate), Transform((1, 70, 1)))
    world.spawn(mod.Bee(player))
    world.after(0.1, mod.Pet(walker))
    app.resource(BlockEntities).at((-9, 64, 3), mod.Chest())
    app.tick()
    # These are still waiting when the world is saved.
    app.resource(Voxels).fill((8, 64, 8), (9, 65, 9), "sand")
    app.resource(Voxels).set((5, 64, 5), "water")
    app.resource(BlockTicks).schedule((1, 70, 1), 0.03)


def _has_arrays(database: sqlite3.Connection) -> bool:
    """A world of format 1 has no such table."""
    return bool(database.execute("PRAGMA table_info(arrays)").fetchall())


def _move_row(database: sqlite3.Connection, luck: Random) -> None:
    """Loses a row, or gives it another's key or data, or a value of another type."""
    others = [("chunks", "x", "z", "data")] + [("arrays", "name", "page", "data")] * _has_arrays(database)
    table, *columns = luck.choice([("components", "entity", "name", "data")] * 3 + others)
    row, other = luck.choices([row for (row,) in database.execute(f"SELECT rowid FROM {table}")], k=2)
    column, roll = luck.choice(columns), luck.random()
    if roll < 0.3:
        database.execute(f"DELETE FROM {table} WHERE rowid = ?", (row,))
    elif roll < 0.7:
        source = f"SELECT {column} FROM {table} WHERE rowid = ?"
        database.execute(f"UPDATE {table} SET {column} = ({source}) WHERE rowid = ?", (other, row))
    else:
        value = luck.choice((*WHOLE[:-3], *TEXT, 0.5, b"\xff", "007", "9" * 5000, "mesh:", "scene:", "unnamed:"))
        database.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (value, row))


def _with_damaged_page(data: bytes, luck: Random) -> bytes:
    """SQLite keeps a page's header at its start and its rows at its end, with nothing between."""
    page = luck.randrange(len(data) // _PAGE) * _PAGE
    at = luck.choice([at for at in range(page, page + _PAGE - 4) if data[at]] or [page])
    return data[:at] + overwritten(data[at : at + 4], luck) + data[at + 4 :]


def _with_damaged_array(text: bytes, luck: Random) -> str:
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(text))) as old, zipfile.ZipFile(file, "w") as new:
        chosen = luck.choice(old.namelist())
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name), damaged(old.read(name), luck) if name == chosen else old.read(name))
    return base64.b64encode(file.getvalue()).decode()


def _in_memory(data: bytes) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.deserialize(data[:18] + b"\1\1" + data[20:])  # SQLite cannot use a write-ahead log in memory.
    database.text_factory = bytes
    return database


def _rows(data: bytes, table: str) -> Rows:
    keys = {"chunks": ("x", "z"), "components": ("entity", "name"), "damaged": ("rowid", "what")}[table]
    columns = ", ".join(f"CAST({column} AS BLOB)" for column in (*keys, "data"))
    with closing(_in_memory(data)) as database:
        return {(first, second): value for first, second, value in database.execute(f"SELECT {columns} FROM {table}")}


def _is_record(data: bytes) -> bool:
    try:
        return isinstance(json.loads(data.decode()), dict)
    except (ValueError, RecursionError):
        return False


@contextmanager
def _complaints() -> Iterator[list[str]]:
    messages: list[str] = []
    handler = logging.Handler(logging.WARNING)
    handler.emit = lambda record: messages.append(record.getMessage())
    logging.getLogger().addHandler(handler)
    try:
        yield messages
    finally:
        logging.getLogger().removeHandler(handler)
