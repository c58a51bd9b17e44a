"""The components that a model's parts and lights give to a prop's children."""

import math

from ecsworld.components import Light, Transform
from ecsworld.gltf import model as gltf
from ecsworld.maths import WORLD_LIMIT, Array, Vec3, rotation_towards
from ecsworld.props.models.prepared import PreparedModel


def describe_parts(prepared: PreparedModel) -> list[tuple[str, str, int]]:
    """The node's name, the material's name and the number of triangles of each."""
    model, described = prepared.model, []
    for part in prepared.parts:
        geometry = prepared.geometries[part.geometry]
        triangles = len(geometry.indices) // 3 * (geometry.mode == "triangles")
        described.append((model.nodes[part.node].name, model.materials[geometry.material].name, triangles))
    return described


def transform_at(matrix: Array) -> Transform:
    """A Transform with the matrix's position and -z direction."""
    return Transform(matrix[:3, 3].tolist(), rotation_towards(Vec3(*-matrix[:3, 2])))


def light_from(light: gltf.GltfLight) -> Light:
    """The Light for a glTF light. Exporters disagree about candelas by a factor of thousands, so brightness is
    compressed.
    """
    intensity = min(light.intensity**0.25 / 3, 3.0)
    color = [min(part, 1.0) ** (1 / 2.2) for part in light.color]
    cone = light.inner_cone_angle, light.outer_cone_angle
    inner, outer = map(math.degrees, cone) if light.kind == "spot" else (None, None)
    reach = min(light.range or 12 * math.sqrt(intensity), WORLD_LIMIT)
    return Light(color, range=reach, intensity=intensity, angle=outer, inner_angle=inner)
