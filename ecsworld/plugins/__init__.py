"""Finds, imports, disables and hot-reloads users' plugins.

Start with loading.py for start-up, reloading.py for a saved file, and fault_handler.py for an exception.
"""
