"""A recorded adventure of each game, replayed by today's rules.

Its commands carry every table entry that they used, so only a change of rule can make it differ.
`tests/fixtures/campaigns/make.py golden` records them again.
"""

from pathlib import Path

import pytest

from oracle.campaign import bundle
from oracle.engine.registry import system_ids

GOLDEN = Path(__file__).parent / "fixtures" / "golden"


@pytest.mark.parametrize("game", system_ids())
def test_the_rules_still_give_the_recorded_adventure(game):
    campaign = bundle.import_campaign((GOLDEN / f"{game}{bundle.SUFFIX}").read_bytes(), unverified=True)
    assert campaign.verify() == []
    assert campaign.view().ending
    assert {"check", "attack"} <= {turn.report.kind for turn in campaign.turns()}
