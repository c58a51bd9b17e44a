"""Input: named actions, pausing, the stack of modal screens, and the settings file. Start at plugin.py.

It draws nothing. The screens themselves are built with `ui`, and `render` draws the top one.
"""
