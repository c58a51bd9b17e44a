"""The built-in systems, one a file. They meet only through components, resources and events."""
