"""block_ticks.py runs the queued block behaviours. flowing.py and falling.py are the built-in ones."""
