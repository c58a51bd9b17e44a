"""The dungeon example's models and its ruin. build_dungeon.py writes them."""
