"""Writes the JSON Schema that editors use to complete and check scene files.

Run it after changing ecsworld/scene/reading/tables.py.
"""

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from ecsworld.scene.reading.tables import SceneTable

TARGET = Path(__file__).resolve().parent.parent / "assets" / "scene.schema.json"


class _TomlSchemaGenerator(GenerateJsonSchema):
    """TOML has no null: a key that is not given is left out."""

    def nullable_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"]) if schema["default"] is None else super().default_schema(schema)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_text() -> str:
    # Draft 7 is what TOML editors read.
    schema = SceneTable.model_json_schema(ref_template="#/definitions/{model}", schema_generator=_TomlSchemaGenerator)
    definitions = schema.pop("$defs")
    for definition in definitions.values():
        del definition["title"]
    prop = definitions["PropTable"]
    for table in (prop, definitions["EntityTable"]):
        table["dependencies"] = {
            "parent": {"properties": {"position": {"minItems": 3}}, "not": {"required": ["scatter"]}},
            "repeat": {"not": {"required": ["scatter"]}},
        }
    prop["not"] = {"required": ["height", "scale"]}
    prop["if"], prop["then"] = {"not": {"required": ["scatter"]}}, {"properties": {"height": {"type": "number"}}}
    animation = prop["properties"]["animation"]
    animation["anyOf"] = [{"type": "string", "minLength": 1}, {"$ref": animation.pop("$ref")}]
    schema |= {"$schema": "http://json-schema.org/draft-07/schema#", "title": "ecsworld scene"}
    return json.dumps(schema | {"definitions": definitions}, indent=2, sort_keys=True) + "\n"


if __name__ == "__main__":
    TARGET.write_text(schema_text(), encoding="utf-8", newline="\n")
