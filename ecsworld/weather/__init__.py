"""Spells of clear and wet weather, and what falls where. `precipitation` draws the result."""
