"""What the viewer shows."""

from dataclasses import dataclass

from ecsworld.props.models.prepared import PreparedModel
from ecsworld.voxel.region import Region


@dataclass(frozen=True, slots=True)
class ViewerSubject:
    shown: PreparedModel | Region

    @property
    def clip_names(self) -> list[str]:
        return [] if isinstance(self.shown, Region) else self.shown.clip_names
