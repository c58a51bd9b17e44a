"""Crops and saplings that grow, grass that spreads, and leaves that fall from cut trees.

Start with watcher.py, which notes what each write may set off, in the tables of pending.py. The system visits a chunk
when something in it is due. Block ticks would cost a tick, and a flood of the chunk's light, for every block.
"""
