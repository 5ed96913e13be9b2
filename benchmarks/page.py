"""How quick the play page is: `python -m benchmarks.page [TURNS]`.

In Chromium, with no model: the time from Enter to the frame that shows the roll's card. In this process: the time
and memory that one drawing of the page takes, in a long campaign against one of 100 turns.
"""

import os
import shutil
import sys
import tempfile
import time
import tracemalloc
from collections import deque
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright
from streamlit.testing.v1 import AppTest

from oracle.campaign import Campaign
from oracle.campaign.autoplay import autoplay
from tests.conftest import NO_SERVER
from tests.web.conftest import serving

ROUNDS = 15
_STOPWATCH = """() => {
    const card = () => document.querySelector(".question .roll, .turn.latest .roll");
    const cards = () => card()?.closest("[data-turn], .question");
    const before = cards()?.dataset.turn;
    window.waited = new Promise((done) => document.addEventListener("keydown", (key) => {
        const look = () => {
            const now = cards();
            now && (now.matches(".question") || now.dataset.turn !== before)
                ? done(performance.now() - key.timeStamp) : requestAnimationFrame(look);
        };
        look();
    }, { once: true }));
}"""


def grown(turns: int) -> Campaign:
    """It ends out of a fight, so that both lengths draw the same kind of page."""
    campaign = Campaign.create(f"{turns}", seed=1)
    deque(autoplay(campaign, turns, endless=True), 0)
    while (view := campaign.view(0)).now.world.scene.threat or not view.now.world.here.obstacle:
        deque(autoplay(campaign, 1, endless=True), 0)
    return campaign


def enter_to_card(page: Page) -> float:
    """One roll, in milliseconds. It is then undone, so that each is made in the same scene."""
    page.locator("input.line").fill("I climb the wall")
    page.keyboard.press("Enter")
    page.locator(".offer").wait_for()
    page.evaluate(_STOPWATCH)
    page.wait_for_timeout(300)
    page.keyboard.press("Enter")
    waited: float = page.evaluate("window.waited")
    page.wait_for_timeout(300)
    page.keyboard.press("Alt+u")
    page.get_by_text("Undone.").wait_for()
    return waited


def _play_page() -> None:
    from oracle.web.pages.play import show

    show()


def drawing(names: list[str]) -> dict[str, tuple[float, int]]:
    """Median milliseconds of processor time, taken in turns, and peak bytes."""
    apps = {name: AppTest.from_function(_play_page, default_timeout=120) for name in names}
    times: dict[str, list[float]] = {name: [] for name in names}
    peaks = {}
    for _ in range(ROUNDS + 1):
        for name, app in apps.items():
            app.session_state["campaign"] = name
            started = time.process_time()
            assert not app.run().exception
            times[name].append(1000 * (time.process_time() - started))
    for name, app in apps.items():
        tracemalloc.start()
        app.run()
        peaks[name] = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return {name: (median(times[name][1:]), peaks[name]) for name in names}


def main(turns: int) -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"ORACLE_HOME": home, "OLLAMA_HOST": NO_SERVER}
        names = [grown(length).view(0).name for length in (100, turns)]
        (short, small), (long, large) = drawing(names).values()
        print(f"Drawing at {turns} turns against 100: time {long:.0f} / {short:.0f} ms = {long / short:.2f}")
        print(f"  peak memory {large // 1024} / {small // 1024} KiB = {large / small:.2f}", flush=True)
        with serving(Path(home)) as app, sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            for name in names:
                page.goto(app.link("play", campaign=name))
                waits = [enter_to_card(page) for _ in range(ROUNDS)]
                print(f"Enter to the card at {name} turns: median {median(waits):.0f} ms, worst {max(waits):.0f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
