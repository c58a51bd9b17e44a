"""Finds what has been built, dug or levelled anywhere in the world, for far land to show.

Each chunk with edits, stamps or a pad is compared with the terrain's own on a worker. Nothing of that is saved, so it
cannot disagree with the world.
"""
