"""The keys of a scene file, as pydantic models. The JSON Schema is generated from them.

To add a key: add its field here and to its class in scene/spec.py, and see that reader.py passes it on. Then apply it:
- a prop's or a light's becomes a component in scene/entities/spawning.py;
- one of [world] or [player] goes to a resource in `_apply_scene` in launch.py. The player's go through StartOptions to
  systems/player/spawning.py.
Last, run scripts/write_scene_schema.py, and describe it in docs/scene.md.
"""

from functools import partial
from typing import Annotated, Any, get_args

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, WithJsonSchema, model_validator
from pydantic.fields import FieldInfo

from ecsworld.colors import Color, to_color
from ecsworld.components.bodies import LARGEST_BODY
from ecsworld.components.player import SHORTEST
from ecsworld.core.game_mode import MODES
from ecsworld.maths import WORLD_LIMIT, Cell
from ecsworld.scene.reading import values
from ecsworld.scene.spec import ColliderShape, Coordinates, Triple
from ecsworld.serialization.messages import expected

_JSON_TEXT = {"type": "string", "minLength": 1}
_JSON_NUMBER = {"type": "number"}
_JSON_COORDINATE = {**_JSON_NUMBER, "minimum": -WORLD_LIMIT, "maximum": WORLD_LIMIT}
_JSON_FACTOR = {**_JSON_COORDINATE, "not": {"const": 0}}
_JSON_LENGTH = {**_JSON_NUMBER, "exclusiveMinimum": 0, "maximum": WORLD_LIMIT}
_JSON_COUNT = {"type": "integer", "minimum": 0, "maximum": values.MAX_COPIES}
_JSON_AT_LEAST_0 = {**_JSON_NUMBER, "minimum": 0}
_JSON_FRACTION = {**_JSON_AT_LEAST_0, "maximum": 1}


def _list(items: dict[str, Any], min_items: int = 3, max_items: int = 3) -> dict[str, Any]:
    return {"type": "array", "items": items, "minItems": min_items, "maxItems": max_items}


def _either(*forms: dict[str, Any]) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": list(forms)})


def _choices(*names: str, others: dict[str, Any]) -> WithJsonSchema:
    """Editors complete from the enum, and the second form keeps them from marking what the reader accepts."""
    return _either({"enum": list(names)}, others)


def _number(minimum: float, maximum: float) -> tuple[PlainValidator, WithJsonSchema]:
    schema = {**_JSON_NUMBER, "minimum": minimum, "maximum": maximum}
    return PlainValidator(lambda value: values.number(value, minimum, maximum)), WithJsonSchema(schema)


def _positive(maximum: float) -> tuple[PlainValidator, WithJsonSchema]:
    schema = {**_JSON_NUMBER, "exclusiveMinimum": 0, "maximum": maximum}
    return PlainValidator(lambda value: values.positive(value, maximum)), WithJsonSchema(schema)


def _any_case(*names: str) -> dict[str, Any]:
    spellings = ("".join(f"[{letter.upper()}{letter}]" for letter in name) for name in names)
    return {"type": "string", "pattern": f"^({'|'.join(spellings)})$"}


Name = Annotated[str, PlainValidator(values.name), WithJsonSchema(_JSON_TEXT)]
Names = Annotated[
    tuple[str, ...], PlainValidator(values.names), _either(_JSON_TEXT, {"type": "array", "items": _JSON_TEXT})
]
FileName = Annotated[str, PlainValidator(values.file_name), WithJsonSchema(_JSON_TEXT)]
Flag = Annotated[bool, PlainValidator(values.flag), WithJsonSchema({"type": "boolean"})]
Measure = Annotated[float, *_number(-WORLD_LIMIT, WORLD_LIMIT)]
AtLeastZero = Annotated[float, PlainValidator(lambda v: values.number(v, 0)), WithJsonSchema(_JSON_AT_LEAST_0)]
Strength = Annotated[float, *_number(0, WORLD_LIMIT)]
Fraction = Annotated[float, *_number(0, 1)]
Tilt = Annotated[float, *_number(-90, 90)]
Length = Annotated[float, *_positive(WORLD_LIMIT)]
Heights = Annotated[
    float | tuple[float, float], PlainValidator(values.heights), _either(_JSON_LENGTH, _list(_JSON_LENGTH, 2, 2))
]
Count = Annotated[int, PlainValidator(values.count), WithJsonSchema(_JSON_COUNT)]
Counts = Annotated[Cell, PlainValidator(values.counts), WithJsonSchema(_list(_JSON_COUNT | {"minimum": 1}))]
Stature = Annotated[float, *_number(SHORTEST, LARGEST_BODY)]
ConeAngle = Annotated[float, *_positive(90)]
Point = Annotated[Triple, PlainValidator(values.point), WithJsonSchema(_list(_JSON_COORDINATE))]
Corner = Annotated[Cell, PlainValidator(values.cell), WithJsonSchema(_list(_JSON_COORDINATE))]
WholeNumber = Annotated[int, PlainValidator(values.whole_number), WithJsonSchema({"type": "integer"})]
QuarterTurns = Annotated[
    int, PlainValidator(values.quarter_turns), _either({"type": "integer", "multipleOf": 90}, _list(_JSON_NUMBER))
]
Position = Annotated[Coordinates, PlainValidator(values.place), WithJsonSchema(_list(_JSON_COORDINATE, 2))]
Target = Annotated[Coordinates | str, PlainValidator(values.target), _either(_JSON_TEXT, _list(_JSON_COORDINATE, 2))]
Direction = Annotated[Triple, PlainValidator(values.direction), WithJsonSchema(_list(_JSON_NUMBER))]
Rotation = Annotated[Triple, PlainValidator(values.rotation), _either(_JSON_NUMBER, _list(_JSON_NUMBER))]
Scale = Annotated[Triple, PlainValidator(values.scale), _either(_JSON_FACTOR, _list(_JSON_FACTOR))]
Tint = Annotated[Color, PlainValidator(to_color), _either(_JSON_TEXT, _list(_JSON_FRACTION))]
Glow = Annotated[Color, PlainValidator(partial(to_color, glow=True)), _either(_JSON_TEXT, _list(_JSON_AT_LEAST_0))]
Seed = Annotated[int, PlainValidator(values.seed), WithJsonSchema({"type": ["integer", "string"]})]
Hours = Annotated[
    float,
    PlainValidator(values.hours),
    WithJsonSchema({"type": "string", "pattern": "^[0-9]{1,2}(:[0-5][0-9]){1,2}$"}),
]
Skybox = Annotated[str | tuple[str, ...], PlainValidator(values.skybox), _either(_JSON_TEXT, _list(_JSON_TEXT, 6, 6))]
TerrainName = Annotated[
    str, PlainValidator(values.name), _choices("default", "classic", "flat", "void", others=_JSON_TEXT)
]
Mode = Annotated[str, PlainValidator(lambda v: values.choice(v, MODES)), _choices(*MODES, others=_any_case(*MODES))]
ColliderName = Annotated[
    ColliderShape,
    PlainValidator(lambda v: values.choice(v, get_args(ColliderShape))),
    _choices(*get_args(ColliderShape), others=_any_case(*get_args(ColliderShape))),
]
_WEATHERS = ("changing", "clear", "rain", "snow")
WeatherName = Annotated[
    str, PlainValidator(lambda v: values.choice(v, _WEATHERS)), _choices(*_WEATHERS, others=_any_case(*_WEATHERS))
]
Components = Annotated[
    dict[str, Any],
    PlainValidator(values.table),
    WithJsonSchema({"type": "object", "additionalProperties": {"type": "object"}}),
]


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def by_key(cls) -> dict[str, FieldInfo]:
        """Its fields, by their names in the file."""
        return {field.alias or name: field for name, field in cls.model_fields.items()}


class WorldTable(Table):
    """The terrain and the sky."""

    seed: Seed | None = Field(None, description="A whole number or any text.")
    terrain: TerrainName | None = Field(None, description="default, classic, flat, void, or one that a plugin adds.")
    mode: Mode | None = Field(None, description="creative, which is the default, or survival.")
    time: Hours | None = Field(None, description='The time of day on the 24-hour clock, such as "17:30".')
    day_length: AtLeastZero | None = Field(None, description="Seconds in a day; 0 stops the clock.")
    sun_tilt: Tilt | None = Field(None, description="Degrees from overhead at 12:00.")
    weather: WeatherName | None = Field(None, description="clear, rain, snow, or changing, which is the default.")
    animals: Flag | None = Field(None, description="Whether the built-in wild animals spawn. They do by default.")
    skybox: Skybox | None = Field(
        None, description="A folder of six images, or six files in the order +x, -x, +y, -y, +z, -z."
    )


class PlayerTable(Table):
    """How the player starts."""

    position: Position | None = Field(None, description="[x, z] stands on the ground; [x, y, z] places the feet.")
    look_at: Target | None = Field(None, description="What to face: a prop's name, [x, z] on the ground, or [x, y, z].")
    flying: Flag | None = Field(None, description="Whether the player starts in flight.")
    model: FileName | None = Field(
        None, description="What the player looks like: a .glb or .gltf file with idle, walk, run and jump clips."
    )
    height: Stature | None = Field(None, description="The height in blocks of the player's body and model.")


class MaterialTable(Table):
    """Overrides for the model's materials."""

    color: Tint | None = Field(None, description='"#ffd9a0", "#fda", a CSS name, or three sRGB numbers from 0 to 1.')
    emissive: Glow | None = Field(None, description="The colour of its glow. Numbers may exceed 1.")
    opacity: Fraction | None = Field(None, description="From 0 (invisible) to 1 (solid).")
    unlit: Flag | None = Field(None, description="Whether to draw it without lighting.")


class AnimationTable(Table):
    """A clip to play."""

    clip: Name = Field(description="The clip's name in the model.")
    loop: Flag = Field(True, description="Whether it repeats.")
    speed: Measure = Field(1.0, description="1 is the clip's own pace.")

    @model_validator(mode="before")
    @classmethod
    def _from_clip_name(cls, value: object) -> object:
        if not isinstance(value, str | dict):
            raise expected('a clip\'s name, or { clip = "Open", loop = false, speed = 2 }', value)
        return {"clip": value} if isinstance(value, str) else value


class RepeatTable(Table):
    """Copies in rows."""

    count: Counts = Field(description="How many there are along x, y and z, such as [3, 1, 3].")
    step: Point = Field(description="From one to the next along x, y and z, such as [4, 0, 4].")


class ScatterTable(Table):
    """Copies at random places on the ground, chosen by the world's seed."""

    count: Count = Field(description="How many there are.")
    radius: Length = Field(description="How far from position they may be.")
    spacing: Strength = Field(0.0, description="The least distance between two of them.")
    on: Names = Field((), description="The block that they stand on, or a list. By default, any.")


class PropTable(Table):
    """A model placed in the world."""

    model: FileName = Field(description="A .glb, .gltf or .vox file, relative to the scene file.")
    name: Name | None = Field(None, description="Unique among the props, entities and lights.")
    parent: Name | None = Field(None, description="The name of a prop or entity that this one is placed relative to.")
    position: Position | None = Field(
        None, description="[x, z] rests its lowest point on the ground; [x, y, z] places its origin."
    )
    sink: Measure = Field(0.0, description="How many blocks its lowest point lies below the ground.")
    rotation: Rotation | None = Field(None, description="Degrees about y, or [x, y, z]: about x, then y, then z.")
    height: Heights | None = Field(
        None, description="Its height in blocks, after rotation; with scatter, also [lowest, highest]. Not with scale."
    )
    scale: Scale | None = Field(None, description="One factor, or [x, y, z]. Not with height.")
    cast_shadows: Flag = Field(True, description="Whether it casts shadows.")
    variant: Name | None = Field(None, description="One of the model's material variants.")
    hide: Names | None = Field(None, description="Nodes of the model to leave out, with their children.")
    material: MaterialTable | None = Field(None, description="Overrides for the model's materials.")
    components: Components | None = Field(None, description="Components from plugins, each a table of its fields.")
    collider: ColliderName = Field("mesh", description="The shape that things collide with.")
    level_ground: Flag = Field(False, description="Whether to flatten the terrain and clear the trees under it.")
    animation: AnimationTable | None = Field(None, description="A clip's name, which loops, or a table.")
    carve: Flag = Field(False, description="Whether to clear the blocks inside its box.")
    repeat: RepeatTable | None = Field(None, description="Copies in rows. Not with scatter.")
    scatter: ScatterTable | None = Field(None, description="Copies at random places around position. Not with repeat.")


class LightTable(Table):
    """A point light, or with a direction a spot light."""

    name: Name | None = Field(None, description="Unique among the props, entities and lights.")
    parent: Name | None = Field(None, description="The name of a prop or entity that carries the light.")
    position: Point = Field((0.0, 0.0, 0.0), description="[x, y, z], relative to the parent if there is one.")
    color: Tint = Field((1.0, 1.0, 1.0), description='"#ffd9a0", "#fda", a CSS name, or three numbers from 0 to 1.')
    range: Length = Field(12.0, description="How far it reaches, in blocks.")
    intensity: Strength = Field(1.0, description="A factor on its brightness.")
    direction: Direction | None = Field(None, description="[x, y, z]: makes it a spot light that points this way.")
    angle: ConeAngle = Field(35.0, description="Degrees from a spot light's axis to its edge.")
    repeat: RepeatTable | None = Field(None, description="Copies in rows.")


class EntityTable(Table):
    """An entity with no model: a marker, a zone or a spawn point."""

    name: Name | None = Field(None, description="Unique among the props, entities and lights.")
    parent: Name | None = Field(None, description="The name of a prop or entity that this one is placed relative to.")
    position: Position | None = Field(None, description="[x, z] on the ground, or [x, y, z].")
    rotation: Rotation | None = Field(None, description="Degrees about y, or [x, y, z]: about x, then y, then z.")
    scale: Scale | None = Field(None, description="One factor, or [x, y, z].")
    components: Components | None = Field(None, description="Its components, each a table of its fields.")
    repeat: RepeatTable | None = Field(None, description="Copies in rows. Not with scatter.")
    scatter: ScatterTable | None = Field(None, description="Copies at random places around position. Not with repeat.")


class BoxTable(Table):
    """A box of one block, or of a mix, under the player's edits."""

    from_: Corner = Field(alias="from", description="The block at one corner, as [x, y, z].")
    to: Corner = Field(description="The block at the opposite corner, as [x, y, z].")
    block: Name = Field(description='Such as "air", "oak_stairs[facing=east]" or "70%stone,30%gravel".')
    repeat: RepeatTable | None = Field(None, description="Copies in rows, a whole number of blocks apart.")


class StructureTable(Table):
    """A build from a file, as blocks under the player's edits."""

    file: FileName = Field(description="A .vox, .schem, .schematic, .litematic, .nbt or .mts file.")
    position: Position = Field(
        (0.0, 0.0), description="[x, z] is the middle of its floor, on the ground; [x, y, z] is its low corner."
    )
    rotation: QuarterTurns = Field(0, description="Degrees about y, as a prop turns: 0, 90, 180 or 270.")
    sink: WholeNumber = Field(0, description="How many of its layers lie below the ground.")
    level_ground: Flag = Field(False, description="Whether to flatten the terrain and clear the trees under it.")
    carve: Flag = Field(True, description="Whether its empty cells clear the blocks that are there.")
    repeat: RepeatTable | None = Field(None, description="Copies in rows, a whole number of blocks apart.")


class SceneTable(Table):
    """A scene for ecsworld. One block is one metre, y is up, and angles are degrees."""

    requires: list[Name] = Field([], description="The plugins that the scene needs, by name.")
    world: WorldTable | None = Field(None, description="The terrain and the sky.")
    player: PlayerTable | None = Field(None, description="How the player starts.")
    props: list[PropTable] = Field([], description="Models placed in the world.")
    lights: list[LightTable] = Field([], description="Point lights and spot lights.")
    entities: list[EntityTable] = Field([], description="Entities with no model: markers, zones and spawn points.")
    blocks: list[BoxTable] = Field([], description="Boxes of blocks. A later box or structure covers an earlier one.")
    structures: list[StructureTable] = Field([], description="Builds from other voxel tools.")
