"""The F3 overlay: position, frame time, counts and the time in each system."""

from time import perf_counter

from ecsworld.blocks.chunk_map import ChunkMap
from ecsworld.blocks.voxels import Voxels
from ecsworld.components import Player, Transform
from ecsworld.core.daytime import Daytime
from ecsworld.core.hud import Hud
from ecsworld.core.pending_work import PendingWork
from ecsworld.core.start_options import StartOptions
from ecsworld.core.time import Time
from ecsworld.ecs.ownership import is_built_in, is_user_plugin
from ecsworld.ecs.schedule import Schedule, SystemEntry
from ecsworld.ecs.world import World
from ecsworld.errors import printable
from ecsworld.gpu.arena import RECORD
from ecsworld.hud.debug_report import DebugReport
from ecsworld.player.local import aimed_block, local_component
from ecsworld.render.chunks.queue import VoxelQueue
from ecsworld.render.chunks.tables import ChunkTables
from ecsworld.render.graphics import Graphics
from ecsworld.theme import ACCENT, ERROR, MUTED, WHITE
from ecsworld.ui.canvas import Canvas
from ecsworld.ui.font import LINE_HEIGHT, text_width
from ecsworld.voxel.block_types.placement import compass

AVERAGING_SECONDS = 0.5
SLOW_MS = 4.0
"""A plugin's system that takes this long each frame gets a warning."""
_MAX_SLOW, _MAX_ROWS, _MAX_TITLE_LENGTH = 3, 14, 28


def debug_overlay(world: World, dt: float) -> None:
    hud, report = world.resource(Hud), world.resource(DebugReport)
    if not (hud.debug and hud.visible):
        report.facts = ()
        return
    if not report.facts or perf_counter() - report.since > AVERAGING_SECONDS:
        _measure(world, report)
    canvas = world.resource(Canvas)
    canvas.layer("debug", report.since, lambda: _paint(canvas, report))


def _measure(world: World, report: DebugReport) -> None:
    now, frame = perf_counter(), world.resource(Time).frame
    frames = max(frame - report.since_frame, 1)
    spent = {system: system.seconds for stage in world.resource(Schedule).order().values() for system in stage}
    each = {system: 1000 * (total - report.spent.get(system, 0)) / frames for system, total in spent.items()}
    ranked = sorted(each, key=each.__getitem__, reverse=True)
    slow = [system for system in ranked if each[system] >= SLOW_MS and not is_built_in(system.owner)]
    frame_ms = 1000 * (now - report.since) / frames
    timing = f"{frame_ms:.1f} ms a frame ({1000 / frame_ms:.0f} fps), {sum(each.values()):.1f} in systems"
    report.facts = (timing, *_location_lines(world), *_count_lines(world))
    rows = {system: (_title(system), f"{each[system]:.2f}") for system in ranked}
    report.systems, report.slow = tuple(rows.values()), tuple(rows[system] for system in slow)
    report.since, report.since_frame, report.spent = now, frame, spent


def _title(system: SystemEntry) -> str:
    title = printable(system.full_name if is_user_plugin(system.owner) else system.name)
    return title if len(title) <= _MAX_TITLE_LENGTH else f"{title[: _MAX_TITLE_LENGTH - 3]}..."


def _location_lines(world: World) -> list[str]:
    options, voxels, hit = world.resource(StartOptions), world.try_resource(Voxels), aimed_block(world)
    lines = []
    if (player := local_component(world, Player)) and (transform := local_component(world, Transform)):
        x, y, z = transform.position
        lines.append(f"At {x:.1f}, {y:.1f}, {z:.1f}, facing {compass(player.yaw)}")
        if voxels is not None:
            lines.append("Light {} sky, {} block".format(*voxels.light(transform.position)))
    if voxels is None:
        return [*lines, str(world.resource(Daytime))]
    lines.append(f"{world.resource(Daytime)}, {options.terrain} terrain, seed {options.seed}")
    if hit is not None and (block := voxels.state(hit.position)) != "air":
        lines.append("Aiming at {} ({}, {}, {})".format(block, *hit.position))
    return lines


def _count_lines(world: World) -> list[str]:
    quality = f"Quality {world.resource(Graphics)}"
    if (chunks := world.try_resource(ChunkMap)) is None:
        return [quality]
    tables, queue = world.resource(ChunkTables), world.resource(VoxelQueue)
    quads = tables.arena.space.used
    return [
        f"{len(chunks.entities):,} chunks, {world.resource(PendingWork).total:,} jobs waiting",
        f"{len(queue.visible):,} of {len(tables):,} meshes drawn",
        f"{queue.quads:,} of {quads:,} quads ({quads * RECORD / 2**20:.0f} MiB)",
        quality,
    ]


def _paint(canvas: Canvas, report: DebugReport) -> None:
    facts = (*report.facts, *(f"Slow: {name}, {float(ms):.0f} ms" for name, ms in report.slow[:_MAX_SLOW]))
    canvas.panel(4, 4, int(max(map(text_width, facts))) + 10, len(facts) * LINE_HEIGHT + 7)
    for row, fact in enumerate(facts):
        canvas.text(9, 7 + row * LINE_HEIGHT, fact, WHITE if row < len(report.facts) else ERROR)
    top = LINE_HEIGHT + 13  # Below the badge of an unsaved scene.
    shown = report.systems[: min(_MAX_ROWS, max((canvas.height - top - 60) // LINE_HEIGHT, 1))]
    rows = [("System", "ms", ACCENT), *((*row, ERROR if row in report.slow else MUTED) for row in shown)]
    width = int(max(text_width(name) for name, _, _ in rows)) + 44
    canvas.panel(canvas.width - width - 4, top, width, len(rows) * LINE_HEIGHT + 7)
    for row, (name, ms, color) in enumerate(rows):
        canvas.text(canvas.width - width + 1, top + 3 + row * LINE_HEIGHT, name, color)
        canvas.text(canvas.width - 9, top + 3 + row * LINE_HEIGHT, ms, color, align=1)
