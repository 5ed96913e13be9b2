"""The wire to the model. Every way in which it can fail comes out as a `Fault`."""

import os
import queue
import threading
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from functools import cache, lru_cache
from typing import Any

import httpx

CONTEXT = 4096  # one value for every request, since a change reloads the model
KEEP_ALIVE = "1h"
Message = tuple[str, str]  # role, text
_importing = threading.Lock()


class Fault(Exception):
    """`slow` marks a fault that costs a wait each time it is met."""

    def __init__(self, kind: str, reason: str, mend: str, slow: bool = False) -> None:
        super().__init__(reason)
        self.kind, self.reason, self.mend, self.slow = kind, reason, mend, slow


def client_options(seconds: float) -> dict[str, Any]:
    """No proxy and no redirect: text goes to the chosen server and nowhere else."""
    return {"timeout": httpx.Timeout(seconds, connect=min(seconds, 3)), "trust_env": False, "follow_redirects": False}


def libraries() -> tuple[Any, Any]:
    """The `ollama` module and `ChatOllama`, with tracing off whatever the environment says."""
    for leftover in ("LANGCHAIN_TRACING", "LANGCHAIN_HANDLER"):
        os.environ.pop(leftover, None)  # LangChain raises on sight of these
    with _importing:
        return _import()


@cache
def _import() -> tuple[Any, Any]:
    # Importing ollama builds a client from these, and dies on a bad port or a SOCKS proxy.
    names = [name for name in os.environ if name.upper().endswith("_PROXY")]
    hidden = {name: os.environ.pop(name) for name in names}
    try:
        import langsmith
        import ollama
        from langchain_ollama import ChatOllama
    finally:
        os.environ.update(hidden)
    langsmith.configure(enabled=False)
    return ollama, ChatOllama


def explain(error: Exception, model: str) -> Fault:
    code = getattr(error, "status_code", None)
    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | ConnectionError):
        return Fault("down", "Ollama does not answer.", "Start it again.", isinstance(error, httpx.ConnectTimeout))
    if isinstance(error, httpx.TimeoutException):
        return Fault("hung", f"{model} is taking too long.", "Restart Ollama, or choose a smaller model.", True)
    if code == 404:
        return Fault("missing", f"Ollama does not have {model}.", f"Run: ollama pull {model}")
    if code in (429, 503):
        return Fault("busy", "Ollama is busy with other work.", "Let that finish, or restart Ollama.")
    if code is not None:
        said = " ".join(str(getattr(error, "error", "")).split())[:200]
        return Fault("error", f"Ollama reports: {said}", "Restart Ollama, or choose another model.", code == 500)
    if isinstance(error, httpx.HTTPError | EOFError):
        return Fault("cut", "Ollama's reply was cut off.", "If it goes on, restart Ollama or choose a smaller model.")
    return Fault("garbled", "The server's reply could not be read.", "Check that it is Ollama, and up to date.")


@lru_cache(maxsize=8)
def _chat(url: str, model: str, seconds: float) -> Any:
    return libraries()[1](
        base_url=url, model=model, reasoning=False, keep_alive=KEEP_ALIVE, client_kwargs=client_options(seconds)
    )


def stream(
    url: str,
    model: str,
    messages: Sequence[Message],
    options: dict[str, Any],
    seconds: float,
    stop: threading.Event | None = None,
) -> Generator[str, None, str]:
    """Yield the reply piece by piece, and return why it ended. Closing this, or setting `stop`, ends the generation.

    The socket is read on a thread of its own, so that `stop` and the deadline act even while the server is silent.
    """
    libraries()
    chat, done = _chat(url, model, seconds), threading.Event()
    pieces: queue.SimpleQueue[tuple[str, str] | Exception] = queue.SimpleQueue()

    def read() -> None:
        try:
            with closing(chat.stream(list(messages), options=options | {"num_ctx": CONTEXT})) as chunks:
                ending = ""
                for chunk in chunks:
                    if done.is_set():
                        return
                    pieces.put((str(chunk.content), ""))
                    if chunk.response_metadata.get("done"):
                        ending = chunk.response_metadata.get("done_reason") or "stop"
            pieces.put(("", ending) if ending else EOFError())
        except Exception as error:
            pieces.put(error)

    threading.Thread(target=read, daemon=True, name="oracle-model").start()
    deadline = time.monotonic() + seconds
    try:
        while not (stop and stop.is_set()):
            if time.monotonic() > deadline:
                raise explain(httpx.ReadTimeout(""), model)
            try:
                piece = pieces.get(timeout=0.05)
            except queue.Empty:
                continue
            if isinstance(piece, Exception):
                raise explain(piece, model) from piece
            if piece[1]:
                return piece[1]
            if piece[0]:
                yield piece[0]
        return "stopped"
    finally:
        done.set()
