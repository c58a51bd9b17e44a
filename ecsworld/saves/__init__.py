"""Saves and loads worlds, one SQLite file each. Start at saver.py, which takes a snapshot every few seconds.

A block edit waits in VoxelStore.edits.unsaved until a snapshot takes it. On the save thread, storage/chunk_format.py
packs it and storage/world_file.py commits it. chunk_reader.py loads it again. Entities go through entities/.
"""
