import pytest

from tests.narration.scripted import serving


@pytest.fixture
def ollama(monkeypatch):
    with serving(monkeypatch) as scripted:
        yield scripted
