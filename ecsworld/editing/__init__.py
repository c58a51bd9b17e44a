"""Changing a scene while it runs: from outside, by saving its files, and from inside, in prop mode."""
