"""A plugin for tests that need the default terrain as old worlds have it, with no villages."""

from ecsworld.core.start_options import StartOptions


def version_1(app):
    app.resource(StartOptions).terrain_version = 1
