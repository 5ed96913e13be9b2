"""Starting the app from the command line."""

import os
import secrets
import socket
import threading
import time
import webbrowser
from contextlib import suppress

from oracle.errors import Invalid
from oracle.paths import bundled

DEFAULT_PORT = 8501
TOKEN_VARIABLE = "ORACLE_TOKEN"
_LOOPBACK = "127.0.0.1"
_EVERYWHERE = "0.0.0.0"


def launch(port: int | None = None, browser: bool = True, share: bool = False) -> None:
    """Serve the app until it is interrupted. `share` opens it to the home network, behind a token."""
    address = _EVERYWHERE if share else _LOOPBACK
    port = choose_port(port, address)
    if share and not os.environ.get(TOKEN_VARIABLE):
        os.environ[TOKEN_VARIABLE] = secrets.token_urlsafe(12)
    print(f"Solo Oracle is at {link(_LOOPBACK, port)}", flush=True)
    if share:
        for name in _names_on_the_network():
            print(f"On your home network: {link(name, port)}")
        print("Anyone there who has the link can play, and read your campaigns. The connection is not encrypted.")
    print("Press Ctrl+C to stop. Every turn is already saved.", flush=True)
    if browser:
        threading.Thread(target=_open_when_ready, args=(port,), daemon=True).start()
    from streamlit.web.cli import main

    main(arguments(port, share), prog_name="streamlit", standalone_mode=False)


def link(host: str, port: int) -> str:
    from urllib.parse import quote

    token = os.environ.get(TOKEN_VARIABLE)
    return f"http://{host}:{port}/" + (f"?token={quote(token)}" if token else "")


def arguments(port: int, share: bool) -> list[str]:
    """Flags win over any Streamlit settings that the player has for other apps."""
    flags = [
        f"--server.address={_EVERYWHERE if share else _LOOPBACK}",
        f"--server.port={port}",
        "--server.headless=true",
        "--server.baseUrlPath=",
        "--browser.gatherUsageStats=false",
        "--logger.hideWelcomeMessage=true",
    ]
    # A home network calls this computer by names that we cannot know. There, the token is the guard.
    return ["run", str(bundled("app.py")), *flags, *(["--server.allowedHosts=*"] if share else [])]


def choose_port(wanted: int | None, address: str = _LOOPBACK) -> int:
    """The port asked for, or else the first free one from the default up."""
    if wanted is not None and not 0 <= wanted <= 65535:
        raise Invalid(f"A port is a number from 1 to 65535, not {wanted}.")
    for port in [*range(DEFAULT_PORT, DEFAULT_PORT + 20), 0] if wanted is None else [wanted]:
        with suppress(OSError), socket.create_server((address, port)) as trial:
            return int(trial.getsockname()[1])
    raise Invalid(f"Port {wanted} is in use or not allowed. Choose another, or leave it out to have one picked.")


def _names_on_the_network() -> list[str]:
    name, addresses = socket.gethostname(), list[str]()
    with suppress(OSError):
        addresses = [found for found in socket.gethostbyname_ex(name)[2] if not found.startswith("127.")]
    return [*addresses, name if "." in name else f"{name}.local"]


def _open_when_ready(port: int) -> None:
    for _ in range(600):
        with suppress(OSError), socket.create_connection((_LOOPBACK, port), timeout=1):
            webbrowser.open(link(_LOOPBACK, port))
            return
        time.sleep(0.1)
