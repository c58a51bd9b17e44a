"""`ecsworld export`: a folder that runs with no Python.

`gathering.py` finds the game's files, and `building.py` lists the steps that make the folder from them. `player.py` is
the program that the player starts.
"""
