"""The player as seen: the model in third person, and the hand in first person."""
