"""Prepares a loaded model for placing and posing, with no GL and no ECS. Start with prepared.py."""
