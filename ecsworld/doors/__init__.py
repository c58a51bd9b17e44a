"""Doors, trapdoors and gates that open."""
