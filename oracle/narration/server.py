"""Finding the Ollama server, choosing one of its models, and fetching the recommended one."""

import ipaddress
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

import httpx

from oracle.errors import Invalid, OracleError
from oracle.narration.link import client_options, explain, libraries
from oracle.narration.preferences import Preferences, load_preferences

RECOMMENDED = "qwen3.5:4b"
RECOMMENDED_SIZE = "3.4 GB"
BUILT_IN = "built-in"
_FRESH_SECONDS = 10
_NOT_FOR_STORIES = re.compile(r"embed|bert|minilm|bge|rerank|guard|ocr|moondream|code|sql|math|-base\b|-text\b", re.I)


@dataclass(frozen=True)
class Model:
    name: str
    size: int  # bytes
    family: str
    cloud: bool


@dataclass(frozen=True)
class Status:
    server: str
    found: bool = False
    models: tuple[Model, ...] = ()
    model: str = ""  # the one that will narrate; empty when the built-in narrator will
    warning: str = ""  # set when the story would leave this computer
    problem: str = ""  # why no model will narrate
    mend: str = ""  # what to do about it

    @property
    def narrator(self) -> str:
        return self.model or BUILT_IN

    @property
    def has_recommended(self) -> bool:
        return any(model.name == RECOMMENDED for model in self.models)


_listings: dict[str, tuple[float, tuple[Model, ...] | None]] = {}


def address(server: str) -> str:
    """A server's URL, read as Ollama's own client reads it."""
    text = server.strip().strip("\"'")
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        port = parts.port if parts.port is not None else {"http": 80, "https": 443, "": 11434}[parts.scheme]
        host = "127.0.0.1" if parts.hostname in (None, "0.0.0.0", "::") else str(parts.hostname)
        if not re.fullmatch(r"[\w.:-]+", host) or parts.username:
            raise ValueError(host)
        host.encode("idna")
        url = f"{parts.scheme or 'http'}://{f'[{host}]' if ':' in host else host}:{port}{parts.path.rstrip('/')}"
        httpx.URL(url)
    except (ValueError, KeyError, httpx.InvalidURL):
        raise Invalid(f"{server!r} is not a server's address.") from None
    return url


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def status(preferences: Preferences | None = None, *, refresh: bool = False) -> Status:
    """Who will narrate, and why. The server is asked at most every few seconds, so call this freely."""
    chosen = preferences or load_preferences()
    if not chosen.use_model:
        return Status(chosen.server, problem="The model is switched off.", mend="Switch it on in the settings.")
    try:
        url = address(chosen.server)
    except Invalid as error:
        return Status(chosen.server, problem=str(error), mend="Write it like 127.0.0.1:11434, or unset OLLAMA_HOST.")
    models = _listing(url, refresh)
    remote = "" if is_local(url) else f"{url} is another computer. Your story is sent to it."
    if models is None:
        mend = "Install it from ollama.com and start it." if is_local(url) else "Check the address, and that it is on."
        return Status(url, warning=remote, problem=f"Ollama does not answer at {url}.", mend=mend)
    found = Status(url, True, models, warning=remote)
    model = _named(chosen.model, models) if chosen.model else _best(models)
    if model is None:
        problem = f"Ollama does not have {chosen.model}." if chosen.model else "Ollama has no local model for stories."
        return replace(found, problem=problem, mend=f"Run: ollama pull {chosen.model or RECOMMENDED}")
    cloud = f"{model.name} is a cloud model. Your story is sent over the internet to the company that runs it."
    return replace(found, model=model.name, warning=f"{remote} {cloud}".strip() if model.cloud else remote)


def forget() -> None:
    """Make the next `status` ask the server."""
    _listings.clear()


def _listing(url: str, refresh: bool) -> tuple[Model, ...] | None:
    due, models = _listings.get(url, (0.0, None))
    if refresh or time.monotonic() >= due:
        started = time.monotonic()
        try:
            # Asked directly: the ollama package drops `remote_host`, and is slow to import.
            reply = httpx.get(f"{url}/api/tags", verify=url.startswith("https"), **client_options(2)).raise_for_status()
            models = tuple(_model(entry) for entry in reply.json()["models"] or ())
        except (httpx.HTTPError, ValueError, KeyError, TypeError, AttributeError):
            models = None
        # A server that keeps us waiting is asked less often.
        _listings[url] = (time.monotonic() + _FRESH_SECONDS + 25 * (time.monotonic() - started), models)
    return models


def _model(entry: dict[str, Any]) -> Model:
    name = str(entry["name"])
    cloud = bool(entry.get("remote_host") or re.search(r"[:-]cloud$", name))
    return Model(name, int(entry.get("size") or 0), str((entry.get("details") or {}).get("family") or ""), cloud)


def _named(name: str, models: tuple[Model, ...]) -> Model | None:
    return next((model for model in models if model.name.lower() in (name.lower(), f"{name.lower()}:latest")), None)


def _best(models: tuple[Model, ...]) -> Model | None:
    """The recommended model, or the local chat model nearest to it in size: big enough to write, and still quick."""
    local = [
        model for model in models if not model.cloud and not _NOT_FOR_STORIES.search(f"{model.name} {model.family}")
    ]
    return min(local, key=lambda model: (model.name != RECOMMENDED, abs(model.size - 3.4e9)), default=None)


def pull(name: str = RECOMMENDED, preferences: Preferences | None = None) -> Iterator[tuple[str, float]]:
    """Have the server fetch a model. Yields what it is doing and the share done, which never falls."""
    url = address((preferences or load_preferences()).server)
    layers: dict[str, tuple[int, int]] = {}
    share, step = 0.0, ""
    try:
        with libraries()[0].Client(url, **client_options(120)) as client:
            for progress in client.pull(name, stream=True):
                step = progress.status or ""
                if progress.digest and progress.total:
                    done = progress.completed or layers.get(progress.digest, (0, 0))[0]
                    layers[progress.digest] = (done, progress.total)
                    share = max(
                        share, min(0.99, sum(d for d, _ in layers.values()) / sum(t for _, t in layers.values()))
                    )
                yield step, 1.0 if step == "success" else share
    except Exception as error:
        raise OracleError(f"{name} could not be fetched. {explain(error, name).reason}") from error
    finally:
        forget()
    if step != "success":
        raise OracleError(f"The download of {name} stopped part of the way. Try again: it goes on from there.")
