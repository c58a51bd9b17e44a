"""Keeps the top screen up to date, and draws it."""
