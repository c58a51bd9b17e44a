"""Worlds on disk: one SQLite file each."""
