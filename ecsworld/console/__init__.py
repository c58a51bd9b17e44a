"""The console. Start at commands.py, the public API; screen.py is what the player sees.

The built-in commands are in general_commands.py and block_commands.py, and are listed in plugin.py.
"""
