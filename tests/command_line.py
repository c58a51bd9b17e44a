"""Runs the ecsworld command, and reads the pictures that it writes."""

import logging
import sys
from dataclasses import dataclass

import numpy as np
import pytest
from PIL import Image

from ecsworld.cli import main

SMALL = ("--size", "96x72", "--quality", "low")


@dataclass
class Result:
    status: int
    out: str
    err: str


def command_runner(tmp_path, monkeypatch, capsys, caplog):
    """Runs a command in this process, which spares a second or two of imports. Logged lines count as its errors."""
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.INFO, "ecsworld")

    def run(*arguments):
        caplog.clear()
        monkeypatch.setattr(sys, "argv", ["ecsworld", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        out, err = capsys.readouterr()
        return Result(ending.value.code, out, "\n".join([*caplog.messages, err]))

    return run


def read(path):
    with Image.open(path) as image:
        return np.asarray(image)


def reds(pixels):
    return pixels[..., 0] > pixels[..., 1].astype(int) + 80
