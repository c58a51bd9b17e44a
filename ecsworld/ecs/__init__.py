"""The ECS library. Start with world.py (entities, components and queries, over esper) and schedule.py (system order).

ownership.py records which plugin registered what, so that a plugin can be removed or reloaded.
"""
