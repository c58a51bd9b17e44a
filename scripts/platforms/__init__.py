"""The parts of scripts/other_platforms.py."""
