"""The built-in systems, in a folder for each feature. They meet only through components, resources and events."""
