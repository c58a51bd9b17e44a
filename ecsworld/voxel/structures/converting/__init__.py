"""Between a file and our blocks: `loading.py` and `saving.py` call the readers, the names and the writers in turn."""
