"""The systems that visit the chunks in which something grows."""
