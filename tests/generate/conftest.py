import pytest

from oracle.engine.registry import load_system
from oracle.tables import load_setting


@pytest.fixture
def fantasy():
    return load_setting("fantasy")


@pytest.fixture
def game():
    """The game whose fights are quickest to play."""
    return load_system("indivisible")
