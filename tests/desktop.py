"""A private X server, and the real game in a window on it, driven with xdotool."""

import ctypes
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack

import numpy as np
from PIL import ImageGrab
from support import tool

PATIENCE = 120
"""Seconds to wait for something that is sure to happen. Nothing is asserted about how long it takes."""
_RESOURCE_MANAGER, _STRING, _CLIENT_MESSAGE = 23, 31, 33
_SELECTION_REQUEST, _SELECTION_NOTIFY = 30, 31

PROBE = """
import dataclasses, json, os
from ecsworld import BlockBroken, Hud, Stage, Started, Time, Vec3, Voxels
from ecsworld.components import Hotbar, Player, Transform
from ecsworld.core.input import Devices
from ecsworld.core.start_options import StartOptions
from ecsworld.core.screen import Screen
from ecsworld.core.settings import Settings
from ecsworld.screens.page import unit_of
from ecsworld.controls.modals import Modals

broken, drawn = [], [0]

def stand_on_a_platform(world, _):
    world.resource(Voxels).fill((-60, 240, -60), (60, 244, 60), "bricks")
    for _, (player, transform) in world.query(Player, Transform):
        player.yaw, player.pitch, transform.position = 0, -30, Vec3(0.5, 245, 0.5)

def report(world, dt):
    (_, (player, transform, hotbar)), = world.query(Player, Transform, Hotbar)
    screen, time = world.resource(Screen), world.resource(Time)
    state = dict(
        zip("xyz", transform.position), yaw=player.yaw, pitch=player.pitch, slot=hotbar.selected, broken=len(broken),
        frame=time.frame, paused=time.paused, debug=world.resource(Hud).debug, size=[screen.width, screen.height],
        down=sorted(world.resource(Devices).down), drawn=drawn[0], world=str(world.resource(StartOptions).world),
        settings=dataclasses.asdict(world.resource(Settings)), menu=None,
    )
    if (modal := world.resource(Modals).laid_out_top()) is not None:
        unit, widgets = unit_of(world), list(modal.root.walk())
        state["menu"] = next(iter(modal.texts()), "")
        middles = {w: [(w.box.x + w.box.width // 2) * unit, (w.box.y + w.box.height // 2) * unit] for w in widgets}
        state["places"] = {text: middles[w] for w in widgets for text in w.texts()[:1]}
        state["texts"] = [w.value for w in widgets if hasattr(w, "editor")]
    with open("state.new", "w") as file:
        json.dump(state, file)
    os.replace("state.new", "state.json")

def count_drawing(world, dt):
    drawn[0] += 1

def setup(app):
    app.on(Started, stand_on_a_platform)
    app.on(BlockBroken, broken.append)
    app.add_system(report, Stage.UPLOAD)
    app.add_system(count_drawing, Stage.RENDER)
"""


class ClientMessage(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_int),
        ("serial", ctypes.c_ulong),
        ("send_event", ctypes.c_int),
        ("display", ctypes.c_void_p),
        ("window", ctypes.c_ulong),
        ("message_type", ctypes.c_ulong),
        ("format", ctypes.c_int),
        ("data", ctypes.c_long * 24),
    )


class Desktop(ExitStack):
    """There is no window manager, so this does its few jobs: focus, size, and the close button."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self._xdotool = folder, tool("xdotool")
        command = [tool("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"]
        server = self.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.callback(server.terminate)
        self.display = f":{int(server.stdout.readline())}"
        self._environment = os.environ | {"DISPLAY": self.display, "HOME": str(folder), "LC_ALL": "C.UTF-8"}
        self._xlib = ctypes.CDLL("libX11.so.6")
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._connection = ctypes.c_void_p(self._xlib.XOpenDisplay(self.display.encode()))
        self.callback(self._xlib.XCloseDisplay, self._connection)

    def set_dpi(self, dpi):
        text = f"Xft.dpi:\t{dpi}\n".encode()
        names = map(ctypes.c_ulong, (self._xlib.XDefaultRootWindow(self._connection), _RESOURCE_MANAGER, _STRING))
        self._xlib.XChangeProperty(self._connection, *names, 8, 0, text, len(text))
        self._xlib.XSync(self._connection, 0)

    def set_layout(self, layout):
        # The first key from xdotool brings its own keyboard, which would undo the choice.
        self.do("key shift")
        subprocess.run([tool("setxkbmap"), layout], env=self._environment, check=True)

    def launch(self, *arguments, **variables):
        (self.folder / "probe.py").write_text(PROBE)
        command = [
            sys.executable,
            "-P",
            "-m",
            "ecsworld",
            "play",
            "--plugin",
            "probe.py",
            "--radius=2",
            "--horizon=0",
            *arguments,
        ]
        with (self.folder / "output.txt").open("w") as output:
            self.game = subprocess.Popen(
                command, cwd=self.folder, env=self._environment | variables, stdout=output, stderr=output
            )
        self.enter_context(self.game)
        self.callback(self.game.kill)

    def find_window(self):
        self.window = self.until(lambda: self.do("search --onlyvisible --name ecsworld"))
        self.do(f"windowfocus {self.window}")

    def do(self, words):
        command = [self._xdotool, *words.split()]
        return subprocess.run(
            command, env=self._environment, capture_output=True, text=True, check=False
        ).stdout.strip()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.game.poll() is None, f"The game ended: {self.output()}"
            assert time.monotonic() < deadline, f"It never happened: {self.state()} {self.output()}"
            time.sleep(0.02)
        return result

    def state(self):
        path = self.folder / "state.json"
        return json.loads(path.read_text()) if path.exists() else None

    def state_when(self, condition):
        return self.until(lambda: (state := self.state()) and condition(state) and state)

    def after_frames(self, count=4):
        frame = self.state_when(bool)["frame"]
        return self.state_when(lambda state: state["frame"] >= frame + count)

    def click(self, label):
        """On a widget of the menu that is open."""
        x, y = self.state_when(lambda state: label in state.get("places", ()))["places"][label]
        self.do(f"mousemove --window {self.window} {x} {y} click 1")

    def menu(self, title):
        return self.state_when(lambda state: state["menu"] == title)

    def pixels(self):
        place = dict(line.split("=") for line in self.do(f"getwindowgeometry --shell {self.window}").split())
        x, y, width, height = (int(place[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))
        return np.asarray(ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display).convert("RGB"))

    def pointer(self):
        return [int(part.split(":")[1]) for part in self.do("getmouselocation").split()[:2]]

    def click_close(self):
        protocols, delete = (
            self._xlib.XInternAtom(self._connection, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")
        )
        event = ClientMessage(_CLIENT_MESSAGE, window=int(self.window), message_type=protocols, format=32)
        event.data[0] = delete
        self._xlib.XSendEvent(self._connection, ctypes.c_ulong(event.window), 0, ctypes.c_long(0), ctypes.byref(event))
        self._xlib.XSync(self._connection, 0)

    def drop(self, data, form=b"text/uri-list"):
        """Plays a file manager's part in the XDND protocol. Returns whether the window took the data."""
        xlib, connection, number = self._xlib, self._connection, ctypes.c_ulong
        root, event = number(xlib.XDefaultRootWindow(connection)), (ctypes.c_long * 24)()
        source = xlib.XCreateSimpleWindow(connection, root, 0, 0, 1, 1, 0, number(0), number(0))

        def atom(name):
            return xlib.XInternAtom(connection, name, 0)

        def send(window, message):
            xlib.XSendEvent(connection, number(window), 0, ctypes.c_long(0), ctypes.byref(message))
            xlib.XSync(connection, 0)

        def finished():
            if not xlib.XPending(connection):
                return False
            xlib.XNextEvent(connection, event)
            if event[0] & 0xFF == _SELECTION_REQUEST:
                requestor, _, target, place = request = event[5:9]
                xlib.XChangeProperty(connection, *map(number, (requestor, place, target)), 8, 0, data, len(data))
                send(requestor, (ctypes.c_long * 24)(_SELECTION_NOTIFY, 0, 1, 0, *request))
            return event[0] & 0xFF == _CLIENT_MESSAGE and event[5] == atom(b"XdndFinished")

        xlib.XSetSelectionOwner(connection, number(atom(b"XdndSelection")), number(source), number(0))
        for name, *words in ((b"XdndEnter", 5 << 24, atom(form)), (b"XdndPosition", 0, 0), (b"XdndDrop", 0, 0)):
            message = ClientMessage(_CLIENT_MESSAGE, window=int(self.window), message_type=atom(name), format=32)
            message.data[:3] = source, *words
            send(message.window, message)
        self.until(finished)
        return bool(event[8])

    def focus_elsewhere(self):
        self._xlib.XSetInputFocus(self._connection, ctypes.c_ulong(0), 0, ctypes.c_ulong(0))
        self._xlib.XSync(self._connection, 0)

    def output(self):
        return (self.folder / "output.txt").read_text(encoding="utf-8")

    def exit_status(self):
        return self.game.wait(PATIENCE)
