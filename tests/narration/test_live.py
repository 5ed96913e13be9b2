"""The real server, with a model too small to make sense: these hold the protocol, not the prose."""

import time

from oracle.narration import context, link, server
from oracle.narration.context import Transcript, Turn
from oracle.narration.narrator import Narrator
from oracle.narration.preferences import save_preferences
from tests.narration.scripted import report


def test_a_real_model_is_found_warmed_and_heard(live_model):
    save_preferences(patience=600)
    assert server.status(refresh=True).model == "smollm2:135m"
    story = Transcript([Turn(report(), "You fail to pick the lock.")])
    Narrator().warm(story)
    assert Narrator().trouble == ""
    told = Narrator().narrate(report(grade="success"), "You pick the lock.", "The tables speak.", story)
    assert told.kept or told.dropped
    assert told.text == (" ".join(told.kept) or "The tables speak.")


def test_a_real_model_continues_a_prefill(live_model):
    save_preferences(patience=600)
    sent = [("user", "Count to ten in words."), ("assistant", "one, two, three, four,")]
    reply = link.stream(server.address(live_model), "smollm2:135m", sent, {"temperature": 0, "num_predict": 4}, 600)
    assert "".join(reply).strip().startswith("five")
    assert list(Narrator().sentences(sent, "", time.monotonic() + 600))


def test_the_token_estimate_is_above_the_real_count(live_model):
    client = link.libraries()[0].Client(live_model, **link.client_options(600))
    for text in ("Black water slaps at the wheel, and Odo's lamp gutters.", "語学 ☃ 31415926", "xqzjvk QWRTZP aZbYcX"):
        options = {"num_predict": 1, "num_ctx": link.CONTEXT}
        real = client.chat("smollm2:135m", [{"role": "user", "content": text * 4}], options=options).prompt_eval_count
        assert real <= context.tokens(text * 4) + context.tokens("")


def test_a_real_server_without_the_model_says_how_to_get_it(live_model, monkeypatch):
    monkeypatch.setenv("ORACLE_MODEL", "absent:1b")
    assert "ollama pull absent:1b" in Narrator().narrate(report(), "It fails.", "").notice
