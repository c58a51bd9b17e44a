"""The F3 overlay: position, frame time, counts and the time in each system."""

from dataclasses import dataclass, field
from time import perf_counter

from ecsworld.components import Player, Transform
from ecsworld.ecs.schedule import Schedule, Scheduled
from ecsworld.ecs.world import World
from ecsworld.gpu.arena import RECORD
from ecsworld.render.chunk_tables import ChunkTables
from ecsworld.render.queue import VoxelQueue
from ecsworld.resources.aim import Aim
from ecsworld.resources.backlog import Backlog
from ecsworld.resources.chunk_map import ChunkMap
from ecsworld.resources.daytime import Daytime
from ecsworld.resources.graphics import Graphics
from ecsworld.resources.hud import Hud
from ecsworld.resources.opening import Opening
from ecsworld.resources.time import Time
from ecsworld.resources.voxels import Voxels
from ecsworld.ui.canvas import ACCENT, MUTED, Canvas
from ecsworld.ui.font import LINE, text_width
from ecsworld.voxel.placement import compass

PERIOD = 0.5
"""Seconds over which the figures are averaged."""


@dataclass(slots=True)
class DebugReport:
    facts: tuple[str, ...] = ()
    systems: tuple[tuple[str, str], ...] = ()
    """Names and milliseconds a frame, slowest first."""
    since: float = field(default_factory=perf_counter)
    since_frame: int = -1
    spent: dict[Scheduled, float] = field(default_factory=dict)


def debug_overlay(world: World, dt: float) -> None:
    hud, report = world.resource(Hud), world.resource(DebugReport)
    if not (hud.debug and hud.visible):
        report.facts = ()
        return
    if not report.facts or perf_counter() - report.since > PERIOD:
        _measure(world, report)
    canvas = world.resource(Canvas)
    canvas.layer("debug", report.since, lambda: _paint(canvas, report))


def _measure(world: World, report: DebugReport) -> None:
    now, frame = perf_counter(), world.resource(Time).frame
    frames = max(frame - report.since_frame, 1)
    spent = {system: system.seconds for stage in world.resource(Schedule).order().values() for system in stage}
    each = [(1000 * (total - report.spent.get(system, 0)) / frames, system.name) for system, total in spent.items()]
    frame_ms = 1000 * (now - report.since) / frames
    timing = f"{frame_ms:.1f} ms a frame ({1000 / frame_ms:.0f} fps), {sum(ms for ms, _ in each):.1f} in systems"
    report.facts = (timing, *_whereabouts(world), *_counts(world))
    report.systems = tuple((name, f"{ms:.2f}") for ms, name in sorted(each, reverse=True))
    report.since, report.since_frame, report.spent = now, frame, spent


def _whereabouts(world: World) -> list[str]:
    opening, voxels, hit = world.resource(Opening), world.resource(Voxels), world.resource(Aim).hit
    lines = []
    for _, (player, transform) in world.query(Player, Transform)[:1]:
        x, y, z = transform.position
        lines.append(f"At {x:.1f}, {y:.1f}, {z:.1f}, facing {compass(player.yaw)}")
        lines.append("Light {} sky, {} block".format(*voxels.light(transform.position)))
    lines.append(f"{world.resource(Daytime)}, {opening.terrain} terrain, seed {opening.seed}")
    if hit is not None:
        lines.append("Aiming at {} ({}, {}, {})".format(voxels.state(hit.position), *hit.position))
    return lines


def _counts(world: World) -> list[str]:
    tables, queue = world.resource(ChunkTables), world.resource(VoxelQueue)
    quads = tables.arena.space.used
    return [
        f"{len(world.resource(ChunkMap).entities):,} chunks, {world.resource(Backlog).total:,} jobs waiting",
        f"{len(queue.visible):,} of {len(tables):,} meshes drawn",
        f"{queue.quads:,} of {quads:,} quads ({quads * RECORD / 2**20:.0f} MiB)",
        f"Quality {world.resource(Graphics)}",
    ]


def _paint(canvas: Canvas, report: DebugReport) -> None:
    canvas.panel(4, 4, int(max(map(text_width, report.facts))) + 10, len(report.facts) * LINE + 7)
    for row, fact in enumerate(report.facts):
        canvas.text(9, 7 + row * LINE, fact)
    rows = (("System", "ms"), *report.systems)[: (canvas.height - 50) // LINE]
    width = int(max(text_width(name) for name, _ in rows)) + 44
    canvas.panel(canvas.width - width - 4, 4, width, len(rows) * LINE + 7)
    for row, (name, ms) in enumerate(rows):
        canvas.text(canvas.width - width + 1, 7 + row * LINE, name, MUTED if row else ACCENT)
        canvas.text(canvas.width - 9, 7 + row * LINE, ms, MUTED if row else ACCENT, align=1)
