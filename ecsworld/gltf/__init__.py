"""glTF files to arrays."""
