"""Undo and redo of block edits, and the queue that spreads large edits over frames.

Start with history.py. steps.py and changes.py are what it records, and reversal.py takes a step back. jobs.py runs
edits in slices, which slices.py cuts.
"""
