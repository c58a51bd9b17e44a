"""`ecsworld worlds`: lists the saved worlds."""

from ecsworld.errors import printable
from ecsworld.saves.catalogue import WorldInfo, list_worlds, worlds_folder


def run_worlds() -> None:
    worlds, folder = list_worlds(), printable(str(worlds_folder()))
    if not worlds:
        print(f"There are no worlds in {folder} yet. Start one with: ecsworld --world NAME")
        return
    rows = [("NAME", "SAVED", "SIZE", "TERRAIN", "SEED", ""), *map(_row, worlds)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    print(f"\nThey are in {folder}. Open one with: ecsworld --world NAME")
    for problem in filter(None, (world.problem for world in worlds)):
        print(printable(problem))


def _row(world: WorldInfo) -> tuple[str, ...]:
    size = f"{world.size / 1e6:,.1f} MB" if world.size >= 1e6 else f"{world.size / 1e3:.0f} kB"
    note = "open now" if world.in_use else "cannot be opened" if world.problem else ""
    seed = "-" if world.seed is None else str(world.seed)
    return printable(world.name), f"{world.played:%Y-%m-%d %H:%M}", size, printable(world.terrain or "-"), seed, note
