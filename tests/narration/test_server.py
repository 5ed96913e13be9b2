import subprocess
import sys

import pytest

from oracle.errors import Invalid, OracleError
from oracle.narration import server
from oracle.narration.preferences import load_preferences, overridden, save_preferences
from tests.narration.scripted import MODEL, refuse


def model(name, gigabytes, **more):
    return {"name": name, "size": int(gigabytes * 1e9), **more}


def test_preferences_are_kept_and_the_environment_wins(monkeypatch):
    save_preferences(model="mine", avoid="spiders; deep water,")
    save_preferences(tone="grim")
    monkeypatch.setenv("ORACLE_MODEL", "theirs")
    monkeypatch.setenv("TONE", "stray")
    chosen = load_preferences()
    assert (chosen.model, chosen.tone, chosen.avoid) == ("theirs", "grim", ("spiders", "deep water"))
    assert overridden()["model"] == "ORACLE_MODEL"
    save_preferences(length="long")
    monkeypatch.delenv("ORACLE_MODEL")
    assert load_preferences().model == "mine"


def test_a_bad_preference_is_refused_or_passed_over(home):
    with pytest.raises(Invalid, match="length"):
        save_preferences(length="epic")
    home.mkdir(exist_ok=True)
    (home / "narrator.json").write_text('{"tone": "wry", "length": "epic"}', encoding="utf-8-sig")
    assert (load_preferences().tone, load_preferences().length) == ("wry", "medium")


@pytest.mark.parametrize(
    ("written", "url", "local"),
    [
        ("localhost", "http://localhost:11434", True),
        ("http://localhost", "http://localhost:80", True),
        ("0.0.0.0:5", "http://127.0.0.1:5", True),
        (":5", "http://127.0.0.1:5", True),
        ("[::1]:5", "http://[::1]:5", True),
        ("https://box.invalid/ollama/", "https://box.invalid:443/ollama", False),
    ],
)
def test_addresses(written, url, local):
    assert (server.address(written), server.is_local(url)) == (url, local)


@pytest.mark.parametrize("written", ["localhost:port", "localhost:99999", "ftp://localhost", "two words"])
def test_a_bad_address_is_named(written, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", written)
    assert written in server.status().problem


def test_with_no_server_the_built_in_narrator_speaks():
    found = server.status(refresh=True)
    assert (found.found, found.narrator) == (False, "built-in")
    assert "ollama.com" in found.mend


def test_the_choice_of_model(ollama, monkeypatch):
    ollama.models = [model("big:cloud", 3.4), model("alias", 3.4, remote_host="elsewhere"), model("nomic-embed", 3.4)]
    assert server.status().mend == f"Run: ollama pull {server.RECOMMENDED}"
    ollama.models += [model("huge:70b", 40), model("fair:latest", 2), model("tiny:135m", 0.1)]
    assert server.status(refresh=True).model == "fair:latest"
    ollama.models += [model(server.RECOMMENDED, 9)]
    assert (server.status(refresh=True).model, server.status().warning) == (server.RECOMMENDED, "")
    monkeypatch.setenv("ORACLE_MODEL", "Fair")
    assert server.status().model == "fair:latest"
    monkeypatch.setenv("ORACLE_MODEL", "alias")
    assert "sent over the internet" in server.status().warning
    monkeypatch.setenv("ORACLE_MODEL", "absent")
    assert (server.status().model, server.status().mend) == ("", "Run: ollama pull absent")


def test_a_remote_server_is_said_to_be_one(ollama, monkeypatch):
    monkeypatch.setattr(server, "is_local", lambda url: False)
    assert "another computer" in server.status().warning


def test_status_asks_once_and_not_at_all_when_switched_off(ollama):
    assert [server.status().model for _ in range(5)] == [MODEL] * 5
    save_preferences(use_model=False)
    assert server.status(refresh=True).model == ""
    assert ollama.listings == 1


def test_pull_progress_only_rises(ollama):
    def layers(handler):
        handler.begin()
        handler.send(status="pulling manifest")
        handler.send(status="pulling a", digest="a", total=100)
        handler.send(status="pulling a", digest="a", total=100, completed=50)
        handler.send(status="pulling b", digest="b", total=100)
        handler.send(status="pulling b", digest="b", total=100, completed=100)
        handler.send(status="success")

    ollama.reply = layers
    assert [share for _, share in server.pull()] == [0, 0, 0.5, 0.5, 0.75, 1]
    ollama.reply = refuse(500, "no space left on device")
    with pytest.raises(OracleError, match="no space left"):
        list(server.pull())


def test_no_model_library_loads_until_a_model_is_called():
    code = (
        "import sys; from oracle.campaign import telling; from oracle.narration import selftest, server;"
        "server.status(); print([name for name in sys.modules if name.startswith(('lang', 'ollama'))])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
