"""Converts dataclasses to plain data and back."""
