"""The F4 view: lines that show bodies, colliders, zones and routes. Start at plugin.py."""
