"""Writes assets/scene.schema.json. Run it after changing ecsworld/scene/reading/tables.py."""

from pathlib import Path

from ecsworld.scene.reading.schema import schema_text

TARGET = Path(__file__).resolve().parent.parent / "assets" / "scene.schema.json"


def main() -> None:
    TARGET.write_text(schema_text(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
