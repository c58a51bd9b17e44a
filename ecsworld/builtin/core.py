"""The resources that every other part shares."""

from ecsworld.app import App
from ecsworld.ecs.ledger import Ledger
from ecsworld.resources.backlog import Backlog
from ecsworld.resources.daytime import Daytime
from ecsworld.resources.faults import Faults
from ecsworld.resources.hud import Hud
from ecsworld.resources.input import Devices
from ecsworld.resources.kept_fields import KeptFields
from ecsworld.resources.opening import Opening
from ecsworld.resources.providing import provide_all
from ecsworld.resources.roster import Roster
from ecsworld.resources.screen import Screen
from ecsworld.resources.settings import Settings
from ecsworld.resources.sky import Sky
from ecsworld.resources.stash import Stash
from ecsworld.resources.workers import Workers


def setup(app: App) -> None:
    hud = Hud(app.resource(Ledger))
    for resource in (Settings(), Opening(), Daytime(), Sky(), Screen(), Devices(), Backlog(), hud, Faults(hud)):
        app.add_resource(resource)
    provide_all(app, Workers, KeptFields, Stash)
    app.resource(Roster).wiring.on_replace = app.resource(KeptFields).move
