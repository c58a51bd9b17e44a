"""Computes a prop's new scene keys after a move, turn, resize or copy. Each keeps the form that the user wrote."""

import math
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any, TypeAlias

from ecsworld.maths import Vec3, from_degrees, linear_part
from ecsworld.scene.entities.removed import RemovedObject
from ecsworld.scene.reading import values
from ecsworld.scene.spec import EntitySpec, ObjectSpec, PropSpec, Scene

Editable: TypeAlias = PropSpec | EntitySpec
Changes: TypeAlias = dict[str, Any]
"""Keys of a prop's table, with their new values."""

SIZE_LIMITS = 1e-6, 1e6


def rounded(number: float, decimals: int = 3) -> float:
    """An int if it is whole, so that it is written without a point."""
    result = round(number, decimals)
    return int(result) if result == int(result) else result


def three_figures(number: float) -> float:
    return rounded(number, 2 - math.floor(math.log10(abs(number))))


def moved_to(spec: Editable, position: Vec3, leaves_ground: bool = False, unit: float = 1.0) -> Changes:
    """position is in the parent's space, where one unit is `unit` blocks."""
    decimals = 3 + max(math.ceil(math.log10(unit) - 1e-6), 0)
    grounded = len(spec.position) == 2 and not leaves_ground
    old = spec.position if grounded or len(spec.position) == 3 else (spec.position[0], math.nan, spec.position[1])
    new = (position.x, position.z) if grounded else tuple(position)
    # An axis that has not moved keeps all its digits.
    return {
        "position": [
            rounded(a, 12) if abs(a - b) < 1e-9 else rounded(b, decimals) for a, b in zip(old, new, strict=True)
        ]
    }


def turned(spec: Editable, degrees: float) -> Changes:
    """About the parent's y."""
    x, y, z = spec.rotation
    if z % 180:
        x, y, z = _turned_after_roll(x, y, z, degrees)
    else:
        y += -degrees if z % 360 else degrees
    y = rounded((y + 180) % 360 - 180 if spec.rotation[1] < 0 else y % 360)
    return {"rotation": [rounded(x), y, rounded(z)] if isinstance(spec.raw_table.get("rotation"), list) else y}


def resized(spec: Editable, factor: float) -> Changes:
    heights = () if isinstance(spec, EntitySpec) or spec.height is None else spec.height_range or (spec.height,)
    sizes = heights or spec.scale
    if (factor < 1 and min(map(abs, sizes)) < SIZE_LIMITS[0]) or (factor > 1 and max(map(abs, sizes)) > SIZE_LIMITS[1]):
        return {}
    new = [three_figures(size * factor) for size in sizes]
    if heights:
        return {"height": new if len(new) > 1 else new[0]}
    return {"scale": new if isinstance(spec.raw_table.get("scale"), list) else new[0]}


def with_changes(spec: Editable, changes: Changes) -> Editable:
    """The spec that reading the changed table would give."""
    readers = {"position": values.place, "rotation": values.rotation, "scale": values.scale, "height": values.heights}
    fields: dict[str, Any] = {name: readers[name](value) for name, value in changes.items()}
    if isinstance(heights := fields.get("height"), tuple):
        fields["height_range"], fields["height"] = heights, sum(heights) / 2
    return replace(spec, raw_table=spec.raw_table | changes, **fields)


def with_descendants(scene: Scene, spec: Editable) -> list[ObjectSpec]:
    """A prop, and then its descendants."""
    family: list[ObjectSpec] = [spec]
    names = {spec.name} - {None}
    for member in scene.objects if names else ():
        if member.parent is not None and member.parent in names:
            family.append(member)
            names.add(member.name)
    return family


def copies_of(scene: Scene, spec: Editable, changes: Changes) -> Iterable[tuple[str, dict[str, Any]]]:
    """The tables for a copy of a prop and its descendants, under new names."""
    taken = {member.name for member in scene.objects}
    renamed: dict[str | None, str] = {}
    for member in with_descendants(scene, spec):
        table = member.raw_table | (changes if member is spec else {})
        if member.name is not None:
            table["name"] = renamed[member.name] = unused_name(member.name, taken)
            taken.add(table["name"])
        if member.parent in renamed:
            table["parent"] = renamed[member.parent]
        yield str(member.key[0]), table


def renamed_from_deleted(
    absent: Collection[RemovedObject], tables: list[tuple[str, dict[str, Any]]], scene: Scene
) -> list[tuple[str, dict[str, Any]]]:
    """Renames any new table that would be mistaken for a deleted prop, and so inherit its saved data."""
    gone = {each.name for each in absent} - {None}
    taken = gone | {member.name for member in scene.objects} | {table.get("name") for _, table in tables}
    renamed: dict[str | None, str] = {}
    result = []
    for kind, given in tables:
        table = given | ({"parent": renamed[given["parent"]]} if given.get("parent", "") in renamed else {})
        if table.get("name") in gone or any(each.raw_table == table for each in absent):
            name = unused_name(table.get("name") or kind.replace("ies", "y").removesuffix("s"), taken)
            renamed[given.get("name")] = table["name"] = name
            taken.add(name)
        result.append((kind, table))
    return result


def unused_name(wanted: str, taken: Collection[str | None]) -> str:
    stem, name, number = re.sub(r"-\d+$", "", wanted), wanted, 1
    while name in taken:
        number += 1
        name = f"{stem}-{number}"
    return name


def _turned_after_roll(x: float, y: float, z: float, degrees: float) -> tuple[float, float, float]:
    """z is applied last, so a turn about the parent's y changes all three. glm.eulerAngles fails at y = 90."""
    turn = linear_part(from_degrees(0, degrees, 0) * from_degrees(x, y, z), Vec3(1))
    level = math.hypot(turn[0, 0], turn[1, 0])
    if level < 1e-9:
        angles = math.atan2(-turn[1, 2], turn[1, 1]), math.atan2(-turn[2, 0], level), 0.0
    else:
        angles = math.atan2(turn[2, 1], turn[2, 2]), math.atan2(-turn[2, 0], level), math.atan2(turn[1, 0], turn[0, 0])
    return math.degrees(angles[0]), math.degrees(angles[1]), math.degrees(angles[2])
