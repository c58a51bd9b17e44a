import pytest
from gltf_fixtures import Builder


@pytest.fixture
def b() -> Builder:
    return Builder()
