"""Whole adventures by autoplay: do they end, how long are they, and does choosing well matter?

uv run python benchmarks/adventures.py [ADVENTURES] [FIRST_SEED] [GAME...]
"""

import os
import statistics
import sys
import tempfile
from collections import Counter

from oracle.campaign import Campaign
from oracle.campaign.autoplay import POLICIES, autoplay
from oracle.engine.registry import system_ids
from oracle.tables import setting_ids

MOST_TURNS = 500


def play(game: str, policy: str, seed: int) -> tuple[str, int]:
    settings = setting_ids()
    campaign = Campaign.create("adventure", system=game, setting=settings[seed % len(settings)], seed=seed)
    try:
        turns = sum(1 for _ in autoplay(campaign, MOST_TURNS, policy=policy))
        return campaign.view().ending or "unfinished", turns
    except Exception as error:
        print(f"{game}, {policy}, seed {seed}: {error!r}", file=sys.stderr)
        return "error", 0
    finally:
        campaign.path.unlink()


def main(adventures: int = 100, first_seed: int = 0, games: list[str] | None = None) -> None:
    print("| Game | Choosing | Ended | Won | Median turns | Longest |\n| --- | --- | --- | --- | --- | --- |")
    for game in games or system_ids():
        for policy in POLICIES:
            results = [play(game, policy, seed) for seed in range(first_seed, first_seed + adventures)]
            endings, turns = Counter(ending for ending, _ in results), [turns for _, turns in results]
            print(
                f"| {game} | {policy} | {endings['won'] + endings['lost']} of {adventures} "
                f"| {endings['won'] / adventures:.0%} | {statistics.median(turns):.0f} | {max(turns)} |",
                flush=True,
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ORACLE_HOME"] = home
        main(*map(int, sys.argv[1:3]), games=sys.argv[3:])
