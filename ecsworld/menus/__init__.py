"""The pause menu and the screens that it opens: settings, keys and worlds. Its entries are in pause_menu.py."""
