"""A stand-in for Ollama that fails to order. It speaks real HTTP, so the real client libraries are under test."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, cycle

from oracle.narration import narrator, server
from oracle.solo.report import Figure, Report

MODEL = "teller:3b"
GOOD = " hinges groan under a crust of rust. Cold air seeps from the stones. A moth circles the lamp. Far off, a bell"
ODO = Figure(name="Odo Marsh", pronouns="he", role="miller", motivation="wants his mill back", flaw="trusts nobody")


def report(**changes):
    fields = {
        "kind": "check",
        "hero": Figure(name="Wren Ashdown", pronouns="she", role="courier"),
        "typed": "I pick the lock",
        "grade": "failure",
        "approach": "agility",
        "place": "the Drowned Mill",
        "senses": ["Black water slaps at the wheel.", "The air smells of wet flour.", "A shutter bangs."],
        "features": ["a cracked millstone", "a sack hoist"],
        "people": [ODO],
    }
    return Report(**fields | changes)


class Scripted(ThreadingHTTPServer):
    """`reply` is text to stream, or a function of the handler. `requests` holds each chat request's body."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.models = [{"name": MODEL, "size": 2_000_000_000, "details": {"family": "llama"}}]
        self.reply, self.requests, self.listings = GOOD, [], 0
        self.release, self.hung_up, self.stalled = threading.Event(), threading.Event(), threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"

    @property
    def narrations(self):
        """The requests that were not warm-ups."""
        return [body for body in self.requests if body["options"]["num_predict"] > 1]


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.listings += 1
        self.begin()
        self.send(models=self.server.models)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/api/chat":
            self.server.requests.append(body)
        try:
            if callable(self.server.reply):
                self.server.reply(self)
            else:
                self.begin()
                self.say(self.server.reply)
                self.finish_reply()
        except OSError:
            self.server.hung_up.set()

    def begin(self, code=200):
        self.send_response(code)
        self.end_headers()

    def send(self, **fields):
        self.wfile.write(json.dumps(fields).encode() + b"\n")

    def say(self, text):
        for piece in re.findall(r"\s*\S+", text):
            self.send(model=MODEL, message={"role": "assistant", "content": piece}, done=False)

    def finish_reply(self):
        self.send(model=MODEL, message={"role": "assistant", "content": ""}, done=True, done_reason="stop")


def refuse(code, error):
    def reply(handler):
        handler.begin(code)
        handler.send(error=error)

    return reply


def in_turn(*texts):
    replies = cycle(texts)

    def reply(handler):
        handler.begin()
        handler.say(next(replies))
        handler.finish_reply()

    return reply


def hang_after(text):
    """Say this once, and nothing to any later request, which sets `stalled`."""
    unsaid = [text]

    def reply(handler):
        handler.begin()
        if unsaid:
            handler.say(unsaid.pop())
        else:
            handler.server.stalled.set()
        handler.server.release.wait(20)

    return reply


@contextmanager
def serving(monkeypatch):
    scripted = Scripted()
    threading.Thread(target=scripted.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("OLLAMA_HOST", scripted.host)
    monkeypatch.setattr(narrator, "_will_not_continue", set())
    monkeypatch.setattr(narrator, "new_seed", count(1).__next__)
    server.forget()
    try:
        yield scripted
    finally:
        scripted.release.set()
        settle()
        close(scripted)


def close(scripted):
    scripted.shutdown()
    with suppress(OSError):
        scripted.server_close()


def settle():
    """Wait for background narration and warming, which must not outlive a test's data folder."""
    for name in ("oracle-telling", "oracle-warming"):
        for thread in threading.enumerate():
            if thread.name == name:
                thread.join(600)
