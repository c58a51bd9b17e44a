"""Players that walk, fly, dig and build.

The keys write the Controlled player's Intent (systems/player/intent.py), and a script may write any other's. Movement
and building act on each Intent, and never read the keys.
"""
