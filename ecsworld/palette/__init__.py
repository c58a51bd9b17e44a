"""The block palette: every block, in tabs and with a search, for filling the hotbar. Start at screen.py."""
