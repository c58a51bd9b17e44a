"""The block palette: a searchable grid of every block, for filling the hotbar. Start at screen.py."""
