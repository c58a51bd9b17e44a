"""Releases the block data of a clipboard that has gone."""
