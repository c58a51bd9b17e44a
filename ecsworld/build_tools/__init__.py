"""The selection, the clipboard, and edits of many blocks.

tools.py is the way in. Each edit is a job of history/jobs.py: painting.py holds those that put blocks in a shape, and
copying.py those that take blocks from one place to another. Both write through writer.py.
"""
