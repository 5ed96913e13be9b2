"""From a saved turn to what is printed: asking what is left to ask, narrating, and showing the result."""

import sys
from dataclasses import dataclass

import click

from oracle.campaign import Campaign, Pending, Turn
from oracle.cli import params, results, screen
from oracle.cli.common import clean, emit, model_in_use, say, warn
from oracle.errors import Illegal, Invalid


def at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@dataclass
class Teller:
    campaign: Campaign
    as_json: bool
    no_model: bool
    at_prompt: bool = False  # inside `oracle play`

    def __post_init__(self) -> None:
        if not self.no_model:
            model_in_use()

    def finish(self, result: Turn | Pending) -> None:
        """Print a turn and what comes next. On a terminal, its choices are asked first."""
        while isinstance(result, Pending) and not self.as_json and (self.at_prompt or at_a_terminal()):
            result = self._ask(result)
        if isinstance(result, Turn):
            result = self.tell(result)
        view = self.campaign.view(turns=0)
        if self.as_json:
            emit(results.played(view, result))
        else:
            screen.print_prospects(view, hint=not self.at_prompt)

    def tell(self, turn: Turn) -> Turn:
        """Narrate a turn and, unless JSON is wanted, print it as it is written."""
        if self.as_json:
            return self._narrated(turn, None)
        screen.print_opening(turn)
        prose = screen.Paragraph()
        prose.grow(turn.lead)
        turn = self._narrated(turn, prose)
        screen.print_closing(turn)
        return turn

    def _narrated(self, turn: Turn, prose: screen.Paragraph | None) -> Turn:
        def show(text: str) -> None:
            if prose:
                prose.grow(f"{turn.lead} {text}")

        notice = ""
        if not self.no_model:
            from oracle.campaign import telling

            turn = telling.narrate(self.campaign, turn, show)
            notice = telling.notice(turn)
        show(turn.narration.text)
        if prose:
            prose.end()
        if notice:
            warn(notice)
        return turn

    def _ask(self, waiting: Pending) -> Turn | Pending:
        revision = self.campaign.view(turns=0).revision
        screen.print_question(waiting)
        while True:
            typed = click.prompt("Your answer", default=params.typed(waiting.question.param.default))
            try:
                result = self.campaign.answer(clean(typed), revision=revision)
            except (Invalid, Illegal) as error:
                warn(str(error))
            else:
                say()
                return result
