"""The input box and all around it: the proposed roll, a waiting question, suggestions and the menu."""

from collections.abc import Iterator
from functools import partial

from oracle.campaign import Pending, View
from oracle.engine import Attempt
from oracle.solo.command import Command
from oracle.solo.proposals import Proposal
from oracle.solo.questions import CHANCES
from oracle.solo.suggestions import label
from oracle.tables import capital
from oracle.web.cards import roll_card
from oracle.web.markup import Content, Html, join, percent, tag
from oracle.web.notices import refusals, take_notices
from oracle.web.play.fight import fight_board
from oracle.web.play.presses import commanding, handle
from oracle.web.play.seat import Offer, Seat
from oracle.web.surface import button, pressing, surface

_MOST_BUTTONS = 9
_BOX = tag(
    "form.box",
    tag("input.line", type="text", aria_label="What do you do?", autocomplete="off", enterkeyhint="go"),
    tag("button.primary", type="submit"),
)
_LESSONS = (
    "Pick one of the three ideas, or type anything that your hero tries. You see the odds before you roll.",
    "End a line with a question mark to ask the oracle: “Is anyone watching?”",
    "Fill the goal’s progress before its setbacks. Every turn is saved, and Undo takes one back.",
)


def show(seat: Seat, view: View) -> None:
    offer, above = seat.offer_at(view.revision), Html()
    placeholder, verb = "What do you do? Or ask a question…", "Go"
    if view.now.game.fight or seat.actor:
        placeholder = f"What does {view.now.actor(seat.actor).name} do?"
    with refusals(later=True):
        if view.pending:
            above, verb = _question(view.pending, view), "Answer"
            placeholder = _answer_hint(view.pending)
        elif offer:
            above, verb = _offer(offer, view), "Go" if offer.proposal.chance is None else "Roll"
            placeholder = "Enter goes ahead. Or type something else…"
        else:
            above = join(_lesson(view), tag("div.ideas", _ideas(view.suggestions(seat.actor))))
    surface(
        "desk-surface",
        fight_board(view) if view.now.game.fight else _glance(view),
        join(take_notices(), above),
        _BOX,
        _tools(seat, view),
        on_press=partial(handle, seat),
        stamp=view.revision,
        placeholder=placeholder,
        verb=verb,
        taken=seat.taken,
        follow=f"{view.revision} {offer and offer.proposal.summary}",
    )


def _lesson(view: View) -> Content:
    return tag("p.lesson", _LESSONS[view.turn]) if view.turn < len(_LESSONS) else None


def _glance(view: View) -> Html:
    """On a phone the panel is out of sight, so the little that a choice depends on is here too."""
    obstacle, meters = view.now.world.here.obstacle, view.now.system.view(view.now.game.hero).meters
    goal = obstacle and f"Goal: {obstacle.goal} ({obstacle.progress} of {obstacle.need})"
    return tag("p.glance", " · ".join(filter(None, [goal, *(f"{m.label} {m.now}/{m.most}" for m in meters[:1])])))


def stakes(proposal: Proposal) -> Html:
    sides = (("win", "✓", "Success", proposal.win), ("lose", "✗", "Failure", proposal.lose))
    return join(
        tag(f"span.stake.{kind}", tag("b", mark, role="img", aria_label=f"{word}:", title=word), " ", text)
        for kind, mark, word, text in sides
        if text
    )


def odds(proposal: Proposal) -> Content:
    return None if proposal.chance is None else tag("b.odds", percent(proposal.chance), title="Your chance")


def proposal_html(proposal: Proposal) -> Html:
    reasons = " · ".join(map(capital, proposal.reasons))
    return tag(
        "div.proposal",
        odds(proposal),
        tag(
            "div",
            tag("b.summary", proposal.summary or label(proposal)),
            tag("div.stakes", stakes(proposal)),
            reasons and tag("div.small.muted", reasons),
        ),
    )


def _ideas(proposals: list[Proposal]) -> Iterator[Html]:
    for number, proposal in enumerate(proposals, 1):
        words = label(proposal)
        summary = " ".join(proposal.reasons) if proposal.summary == words else proposal.summary
        face = (
            tag("span.words", tag("kbd", number), " ", words),
            tag("span.roll-line", odds(proposal), " ", summary),
            stakes(proposal),
        )
        change = commanding("change", proposal.command)
        yield tag(
            "div.idea",
            button("pick", face, press=commanding("play", proposal.command), key=str(number)),
            proposal.params
            and button("tweak", "⋯", press=change, aria_label=f"Change idea {number}", title="Change it"),
        )


def _offer(offer: Offer, view: View) -> Html:
    proposal, command = offer.proposal, offer.proposal.command

    def instead(words: str, chosen: bool = False, **changes: object) -> Html:
        press = commanding("offer", command.model_copy(update=changes))
        return button("chip", words, press=press, aria_pressed=str(chosen).lower() if "likelihood" in changes else None)

    choices = []
    if command.do == "ask":
        choices += [
            instead(name.replace("-", " ").capitalize(), name == command.likelihood, likelihood=name)
            for name in CHANCES
        ]
    world = view.now.world
    if command.do == "check" and command.aim != "goal" and world.here.obstacle and not world.scene.threat:
        choices.append(instead(f"Aim it at the goal: {world.here.obstacle.goal}", aim="goal"))
    choices += [
        button("chip", f"Or: {_reading(other)}", press=commanding("offer", other.command))
        for other in proposal.alternatives
    ]
    if proposal.weighty:
        choices.append(button("chip", "Change…", press=commanding("change", command), key="x"))
    return tag(
        "div.offer",
        None if offer.typed else command.text and tag("p.typed", command.text),
        proposal_html(proposal),
        tag(
            "div.chips",
            choices,
            button("chip", "Cancel", press=pressing("cancel"), data_escape=""),
            tag("span.hint", tag("kbd", "Enter"), " goes ahead" if proposal.chance is None else " rolls it"),
        ),
        role="status",
    )


def _reading(proposal: Proposal) -> str:
    words = proposal.summary or (
        "just tell it, with no roll" if proposal.command.do == "story" else proposal.command.do
    )
    return words if proposal.chance is None else f"{words} ({percent(proposal.chance)})"


def _question(pending: Pending, view: View) -> Html:
    question, param = pending.question, pending.question.param
    options: dict[str, str] = {}
    if param.kind == "one":
        options = param.options
    elif param.kind == "number" and param.high - param.low < _MOST_BUTTONS:
        options = {str(number): str(number) for number in range(param.low, param.high + 1)}
    # Where the answers are themselves numbers, a typed digit must mean that answer, not a place in the row.
    keyed = not any(value.isdigit() for value in options)
    answers: list[Content] = []
    for place, (value, words) in enumerate(options.items(), 1):
        key = str(place) if keyed else value
        key = key if len(key) == 1 else ""
        suggested = value == str(param.default)
        face = (
            key and key != words and tag("kbd", key),
            " ",
            words,
            (suggested and tag("small", " (suggested)")) or None,
        )
        answers.append(
            button("answer.primary" if suggested else "answer", face, press=pressing("answer", value=value), key=key)
        )
    if param.kind == "some":
        answers = [
            tag("label.tick", tag("input", type="checkbox", value=value, checked=value in param.default), " ", words)
            for value, words in param.options.items()
        ]
    who = view.now.game.characters.get(question.who)
    return tag(
        "div.offer.question",
        roll_card(question.showing, so_far=True) if question.showing else None,
        tag("p.asked", f"{capital(who.name)}: " if who and who.id != view.now.world.hero else "", param.label),
        tag("div.chips", answers),
        role="status",
        data_revision=view.revision,
    )


def _answer_hint(pending: Pending) -> str:
    param = pending.question.param
    if param.kind == "some":
        return f"Tick from {param.least} to {len(param.options) if param.most is None else param.most}, then Enter"
    if param.kind == "number":
        return f"From {param.low} to {param.high}. Enter takes {param.default}"
    if param.kind == "text":
        return f"Your answer. Enter takes “{param.default}”" if param.default else "Your answer"
    return "Enter takes the suggested answer"


def _tools(seat: Seat, view: View) -> Html:
    undo = button("link", "Undo", press=pressing("undo"), key="u", title="Alt+U") if view.turn or view.pending else None
    keys = button("link", "How to play", press=pressing("open", dialog="help"), key="h")
    if view.pending:
        return tag("div.tools", undo, tag("span.gap"), keys)
    game = view.now.game
    heroes = [sheet for sheet in game.party if sheet.player and view.now.system.status(sheet) == "up"]
    who: Content = None
    if len(heroes) > 1 and not game.fight:
        acting = seat.actor or game.world.hero
        presses = ((hero, pressing("actor", who="" if hero is game.hero else hero.id)) for hero in heroes)
        who = tag(
            "span.chips",
            "Who acts:",
            (button("chip", h.name, press=press, aria_pressed=str(h.id == acting).lower()) for h, press in presses),
        )
    menu = tag(
        "details.menu",
        tag("summary", "More actions", data_key="m", title="Alt+M"),
        tag("div.choices", tag("div", _own_actions(seat, view)), tag("div", _story_actions(seat, view))),
    )
    return tag("div.tools", menu, undo, who, tag("span.gap"), keys)


def _own_actions(seat: Seat, view: View) -> Iterator[Html]:
    yield tag("h5", view.now.system.name)
    check = Command(do="check", actor=seat.actor, attempt=Attempt(approach=view.now.actor(seat.actor).concept.approach))
    yield button("entry", "Roll a check…", press=commanding("change", check))
    for action in view.now.actions(seat.actor):
        command = Command(do="act", text=action.label, action=action.id, actor=seat.actor)
        press = commanding("change" if action.params else "offer", command)
        yield button("entry", action.label, "…" * bool(action.params), press=press, title=action.help or None)


def _story_actions(seat: Seat, view: View) -> Iterator[Html]:
    def offering(words: str, command: Command) -> Html:
        return button("entry", words, press=commanding("offer", command))

    def opening(words: str, dialog: str) -> Html:
        return button("entry", f"{words}…", press=pressing("open", dialog=dialog))

    yield tag("h5", "The story")
    yield button("entry", "Ask the oracle…", press=commanding("change", Command(do="ask", likelihood="even")))
    if not view.now.game.fight:
        yield offering("Short rest", Command(do="rest", text="I catch my breath", actor=seat.actor))
        yield offering("Long rest", Command(do="rest", text="I rest for the night", long=True, actor=seat.actor))
        yield opening("Meet someone", "meet")
        yield opening("Start a fight", "fight")
        yield button("entry", "Reach a milestone", press=commanding("play", Command(do="milestone")))
        yield offering("Begin a new play session", Command(do="session"))
        yield opening("Begin another adventure", "sequel")
    yield opening("Write a note", "note")
    yield button("entry", "Tension and physical dice…", press=pressing("open", dialog="edit", kind="game"))
