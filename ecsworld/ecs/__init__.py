"""The ECS library. Start with world.py (entities, components and queries) and schedule.py (system order).

store.py holds the entities, in esper, and packed/ the components that are kept in arrays. ownership.py records which
plugin registered what, so that a plugin can be removed or reloaded.
"""
