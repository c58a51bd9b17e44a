"""The model that the viewer shows."""

from dataclasses import dataclass

from ecsworld.props.models.prepared import PreparedModel


@dataclass(frozen=True, slots=True)
class ViewedModel:
    prepared: PreparedModel
