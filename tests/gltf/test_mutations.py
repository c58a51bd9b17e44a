"""Whatever is done to a valid file, the result is a sound model or our own error."""

import json
import math
import random

import pytest
from gltf_fixtures import assert_sound, assert_sound_geometry, everything, pack_glb

from ecsworld.gltf import ModelError, describe, load_model, posed

ODD_VALUES = [
    *(
        None,
        True,
        -1,
        0,
        1,
        2,
        3,
        4,
        7,
        255,
        5121,
        5126,
        2**32,
        10**400,
        0.5,
        -1e11,
        1e39,
        math.nan,
        math.inf,
    ),
    *(
        "",
        "VEC4",
        "SCALAR",
        "CUBICSPLINE",
        "data:",
        "\0\x1b\ud800",
        [],
        [0],
        [0, 0, 0, 0],
        [[]],
        {},
        {"index": 0},
    ),
]
ODD_WORDS = [
    b"\0\0\0\0",
    b"\xff\xff\xff\xff",
    b"\0\0\x80\x7f",
    b"\xff\xff\x7f\x7f",
    b"\1\0\0\0",
    b"\0\0\x80\xbf",
]
ROUNDS = 400


def slots(value):
    """Every (container, key) in a JSON value."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def change_json(root, blob, rng):
    for _ in range(rng.randint(1, 3)):
        container, key = rng.choice(list(slots(root)))
        if rng.random() < 0.2:
            del container[key]
        else:
            container[key] = json.loads(json.dumps(rng.choice(ODD_VALUES)))
    return pack_glb(root, blob)


def change_data(root, blob, rng):
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(0, len(blob), 4)
        blob[at : at + 4] = rng.choice([*ODD_WORDS, rng.randbytes(4)])
    return pack_glb(root, blob)


def change_bytes(root, blob, rng):
    data = bytearray(pack_glb(root, blob))
    data[rng.randrange(rng.choice([24, len(data)]))] = rng.choice(b'0123456789-e."\0\xff')
    return data


def loads(path):
    try:
        model = load_model(path)
    except ModelError as error:
        assert str(error).isprintable()
        return False
    assert_sound(model)
    json.dumps(describe(model), allow_nan=False)
    for index, node in enumerate(model.nodes):
        for geometry in [] if node.mesh is None else model.meshes[node.mesh]:
            assert_sound_geometry(model, posed(model, index, geometry))
    return True


@pytest.mark.parametrize("change", [change_json, change_data, change_bytes])
def test_mutated_file_gives_a_sound_model_or_our_error(tmp_path, change):
    builder, path = everything(), tmp_path / "model.glb"
    text = json.dumps(builder.json())
    outcomes = set()
    for seed in range(ROUNDS):
        path.write_bytes(change(json.loads(text), bytearray(builder.blob), random.Random(seed)))
        try:
            outcomes.add(loads(path))
        except Exception as error:
            error.add_note(f"with seed {seed}")
            raise
    assert outcomes == {True, False}
