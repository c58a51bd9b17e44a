"""The bundled animals and monsters. tests/scene/test_demo.py checks that they are what their script writes."""

import functools

import numpy as np
import pytest
from pyglm import glm

from ecsworld.gltf import load_model
from ecsworld.props.models.bundled import bundled_model
from ecsworld.props.models.prepared import prepare

ANIMALS = {"hen": 0.75, "boar": 1.0, "deer": 1.86, "hare": 0.72, "goat": 1.3, "tortoise": 0.48}
MONSTERS = {"gloomling": 1.3, "skitter": 0.6, "cragback": 1.86}
HEIGHTS = ANIMALS | MONSTERS


@functools.cache
def model_of(name):
    return load_model(bundled_model(f"ecsworld:{name}"))


@functools.cache
def poses(name, clip_name):
    """(keys, vertices, 3): where its vertices are at each keyframe."""
    model = model_of(name)
    clip = next(each for each in model.clips if each.name == clip_name)
    tracks = {(channel.node, channel.path): channel.values for channel in clip.channels}
    (skin,), (parts,) = model.skins, model.meshes
    points = np.concatenate([np.insert(part.positions, 3, 1, axis=1) for part in parts])
    carriers = np.asarray(skin.joints)[np.concatenate([part.joints[:, 0] for part in parts])]
    frames = np.tile(np.identity(4), (len(clip.channels[0].times), len(model.nodes), 1, 1))
    for key, frame in enumerate(frames):
        for number, node in enumerate(model.nodes):
            x, y, z, w = tracks[number, "rotation"][key] if (number, "rotation") in tracks else (0, 0, 0, 1)
            local = np.array(glm.mat4_cast(glm.quat(w, x, y, z)))
            local[:3, 3] = tracks[number, "translation"][key] if (number, "translation") in tracks else node.translation
            frame[number] = frame[node.parent] @ local if node.parent >= 0 else local
    return np.einsum("kvij,vj->kvi", (frames @ np.linalg.inv(model.rest))[:, carriers], points)[..., :3]


@pytest.mark.parametrize("name", HEIGHTS)
def test_a_creature_stands_on_its_origin_fits_a_tunnel_and_is_cheap_to_draw(name):
    model = model_of(name)
    (parts,) = model.meshes
    points = np.concatenate([part.positions for part in parts])
    assert (points[:, 1].min(), points[:, 1].max()) == pytest.approx((0, HEIGHTS[name]), abs=0.015)
    assert np.abs(points[:, 0]).max() < (0.45 if name == "skitter" else 0.475)
    glowing = [max(model.materials[part.material].emissive) > 1 for part in parts]
    assert glowing == ([False, True] if name in MONSTERS else [False])
    assert sum(len(part.indices) for part in parts) / 3 < 500 and len(model.skins[0].joints) <= 10
    assert not prepare(model).decals, "A model with coplanar faces is drawn twice."
    assert model.warnings == []


@pytest.mark.parametrize("name", HEIGHTS)
def test_each_clip_moves_ends_as_it_starts_and_keeps_to_the_ground(name):
    clips = [clip.name for clip in model_of(name).clips]
    assert clips == ["Idle", "Walk", "Run", "Attack" if name in MONSTERS else "Graze"]
    for clip in clips:
        keys = poses(name, clip)
        np.testing.assert_allclose(keys[0], keys[-1], atol=1e-4, err_msg=clip)
        assert np.ptp(keys, axis=0).max() > 0.02, clip
        assert abs(keys[..., 1].min()) < 0.02, clip


@pytest.mark.parametrize("name", ANIMALS)
def test_a_grazing_animal_brings_its_mouth_to_the_grass(name):
    mouth = poses(name, "Idle")[0, :, 2].argmax()
    assert poses(name, "Graze")[:, mouth, 1].min() < 0.15


@pytest.mark.parametrize("name", MONSTERS)
def test_a_monster_rears_and_then_strikes_forward_as_its_wind_up_ends(name):
    keys = poses(name, "Attack")
    assert model_of(name).clips[-1].duration == pytest.approx(0.8)
    times, tops, reaches = np.linspace(0, 0.8, len(keys)), keys[..., 1].max(axis=1), keys[..., 2].max(axis=1)
    assert 0.2 < times[tops.argmax()] < 0.4 and tops.max() > 1.15 * tops[0]
    assert 0.39 < times[reaches.argmax()] < 0.51 and reaches.max() > reaches[0] + 0.25
