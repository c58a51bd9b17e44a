"""Resolves the relative path of a texture or shader that a plugin names."""

import os
from pathlib import Path

from ecsworld.ecs.ownership import Ownership
from ecsworld.ecs.tracebacks import CallSite, call_site


def asset_path(ownership: Ownership, path: str | os.PathLike[str], named_at: CallSite | None = None) -> Path:
    """Looks in the running plugin's folder, so that a helper function elsewhere finds the plugin's files.

    The folder of the calling file is searched too: a script has no plugin, and a helper may bring files of its own. It
    comes first if it is a subfolder of the plugin's. The result may not exist.
    """
    caller = Path((named_at or call_site()).file).absolute().parent
    own = ownership.folders.get(ownership.owner) or caller
    candidates = [folder / path for folder in ((caller, own) if caller.is_relative_to(own) else (own, caller))]
    return next(filter(os.path.exists, candidates), candidates[0])
