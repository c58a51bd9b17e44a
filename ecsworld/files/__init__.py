"""Helpers for the files that a user edits: file names, text encodings, safe writing, change stamps and TOML.

The watcher that uses the stamps is core/file_watcher.py.
"""
