"""The survival game. It is written as a user's plugin would be, with the public names alone.

Its items, recipes, loot and creatures are the tables in content/.
"""
