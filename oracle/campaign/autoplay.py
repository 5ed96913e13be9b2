"""Playing by the suggestions."""

from collections.abc import Callable, Iterator

from oracle.campaign.campaign import Campaign
from oracle.campaign.turns import Turn
from oracle.dice import Stream
from oracle.errors import Invalid
from oracle.solo.proposals import Proposal

Policy = Callable[[list[Proposal], Stream], Proposal]


POLICIES: dict[str, Policy] = {
    "suggested": lambda choices, stream: choices[0],  # the first is the best by the odds
    "random": lambda choices, stream: stream.pick(choices),
}


def autoplay(campaign: Campaign, turns: int, *, policy: str = "suggested", endless: bool = False) -> Iterator[Turn]:
    """Yield each turn as it is saved. Without `endless`, stop when the adventure ends."""
    if policy not in POLICIES:
        raise Invalid(f"There is no way of choosing called {policy!r}. Choose from: {', '.join(POLICIES)}.")
    for _ in range(turns):
        view = campaign.view(turns=0)
        if view.pending:
            turn = campaign.answer(revision=view.revision, auto=True)
        elif view.ending and not endless:
            return
        else:
            choices = view.suggestions()[: 1 if view.ending else None]
            choice = POLICIES[policy](choices, Stream(view.seed, "autoplay", view.turn))
            turn = campaign.play(choice.command, revision=view.revision, auto=True)
        assert isinstance(turn, Turn)
        yield turn
