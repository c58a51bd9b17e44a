"""Typed commands: how they are read, completed and explained, and the built-in ones."""
