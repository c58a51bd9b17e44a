"""The 9x9 marks of the health and breath meters. Letters are the outline."""

from art import palette
from art.tile import Tile, paint

SIDE = 9

HEART = """
    .aaa.aaa.
    a343a332a
    a4432221a
    a3322221a
    a2222211a
    .a22211a.
    ..a211a..
    ...a1a...
    ....a....
"""

BUBBLE = """
    ...aaa...
    .aa332aa.
    .a44222a.
    a3422221a
    a3222221a
    a2222231a
    .a22331a.
    .aa111aa.
    ...aaa...
"""


def icons() -> dict[str, Tile]:
    outline = palette.ramp("2a1226")
    full = paint(HEART, palette.ramp("7c2739 b52a3c e63c44 f9706a ffe0d6"), outline)[:SIDE, :SIDE]
    empty = paint(HEART, palette.ramp("50485e 50485e 453d52 3a3246 3a3246"), outline)[:SIDE, :SIDE]
    half = empty.copy()
    half[:, : SIDE // 2 + 1] = full[:, : SIDE // 2 + 1]
    bubble = paint(BUBBLE, palette.ramp("2d3a85 3b86dc 6cb4ee b7dffa ffffff"), palette.ramp("1c2c66"))
    return {"heart": full, "heart_half": half, "heart_empty": empty, "bubble": bubble[:SIDE, :SIDE]}
