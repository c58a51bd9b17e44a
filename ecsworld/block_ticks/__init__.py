"""Blocks that act or hold data: scheduled ticks, block updates, supports, block entities and liquids.

Start with ticks.py, whose TickQueue holds all pending work. systems/block_ticks runs it.
"""
