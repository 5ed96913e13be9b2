import pytest

from oracle.engine.registry import load_system


@pytest.fixture
def game():
    return load_system("indivisible")
