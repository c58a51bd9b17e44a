"""Where copies go. It needs no running game, so `ecsworld check` uses it too. Start at planner.py."""
