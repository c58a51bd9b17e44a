"""From a scene file to a Scene. Start at reader.py; tables.py lists the keys."""
