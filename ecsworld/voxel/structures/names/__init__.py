"""Matches the blocks of other tools to ours, and back."""
