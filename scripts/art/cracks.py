"""The cracks that spread over a block while it is dug."""

from art import palette
from art.tile import SIZE, Tile, fill, marks

STAGES = 5

# Each digit is the stage at which that pixel cracks.
CRACKS = """
    ...4......3.....
    ...4......3...4.
    ....3....2...4..
    44..2....2.33...
    ..33.2...12.....
    .....1..1.....44
    ....3.1.0...33..
    ...4...00..2....
    ......0..011....
    ...2210.....22..
    .33....0......33
    3..4...1..3.....
    ...4...122.3....
    ..4...2.....44..
    ......3.......4.
    .....3........4.
"""
DARK = (*palette.SHADOW[:3], 225)
LIP = (*palette.SUNLIGHT[:3], 70)
"""The lit edge below a crack, which is what shows on a black block."""


def cracks(stage: int) -> Tile:
    tile = fill((*DARK[:3], 0))
    cracked = [(x, y) for x, y, mark in marks(CRACKS) if int(mark) <= stage]
    for x, y in cracked:
        tile[min(y + 1, SIZE - 1), x] = LIP
    for x, y in cracked:
        tile[y, x] = DARK
    return tile


def icons() -> dict[str, Tile]:
    return {f"crack_{stage}": cracks(stage) for stage in range(STAGES)}
