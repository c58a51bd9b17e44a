"""Parsing TOML, with limits and the position of each key."""
