"""Follows changes to the scene file, its models and its sky."""
