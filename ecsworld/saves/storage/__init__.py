"""The world's SQLite file: its schema, lock, conflicts and moves. Start at world_file.py."""
