"""The player's settings file. Start at preferences.py; document.py reads and edits its text."""
