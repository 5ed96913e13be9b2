"""The model narrator. It continues from the engine's lead, and only sentences that pass the checker are shown."""

import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from oracle.dice import Stream, new_seed
from oracle.narration import breaker, link, server
from oracle.narration.builtin import before_the_model
from oracle.narration.checker import Checker, touches
from oracle.narration.clauses import ended, forms
from oracle.narration.context import Story, Transcript, cue, fit, plain, prefix
from oracle.narration.lines import Teller
from oracle.narration.link import Fault, Message
from oracle.narration.preferences import SENTENCES, Preferences, load_preferences
from oracle.narration.prompts import prompt
from oracle.narration.sentences import all_sentences, split, without_thoughts
from oracle.narration.starters import starters
from oracle.solo.report import Report

TRIES = 3
REPLY_TOKENS = 90  # one sentence, and room for a model that repeats the lead first
WARMING_SECONDS = 600
SAMPLING = {"temperature": 0.6, "top_p": 0.9, "repeat_penalty": 1.03}
_CLOSES_ITS_REPLY = ("gemma4",)  # families whose renderer cannot be prefilled
_NEW_SENTENCE = ("You ", "Your ", "The ", "A ", "An ", "As ", "It ", "With ", "Despite ")
_will_not_continue: set[str] = set()
_warming = threading.Lock()


@dataclass
class Narration:
    text: str  # what follows the lead
    narrator: str = server.BUILT_IN  # or the model's name, if any of the text is its own
    notice: str = ""  # why the model is silent and how to mend it; given once
    sent: list[Message] = field(default_factory=list)  # the last request, exactly
    kept: list[str] = field(default_factory=list)  # the model's own sentences
    dropped: list[tuple[str, str]] = field(default_factory=list)  # each with the checker's reason


class Narrator:
    """Cheap to make, so make one for each turn: it takes the preferences and the server as they are now."""

    def __init__(self, preferences: Preferences | None = None) -> None:
        self.preferences = preferences or load_preferences()
        self.status = server.status(self.preferences)
        self._who = f"{self.preferences.server} {self.preferences.model}"

    @property
    def ready(self) -> bool:
        """Whether the model will be asked."""
        return bool(self.status.model) and not breaker.is_resting(self._who)

    @property
    def trouble(self) -> str:
        """What last went wrong with the model and how to mend it, until it works again."""
        found = breaker.trouble(self._who)
        return found.message if found and self.preferences.use_model else ""

    def narrate(
        self,
        report: Report,
        lead: str,
        prose: str,
        story: Story | None = None,
        *,
        on_text: Callable[[str], object] = lambda text: None,
        stop: threading.Event | None = None,
    ) -> Narration:
        """Tell what follows `lead`. `prose` is the built-in narrator's, for when the model gives nothing.

        `on_text` gets the whole text so far, each time that it grows. No fault of the model's is raised.
        """
        story = Transcript() if story is None else story
        spare = [one for one in all_sentences(prose) if not touches(one, self.preferences.avoid)]
        told = Narration(" ".join(spare))
        if report.quiet or not self.preferences.use_model:
            return told
        if self.ready:
            try:
                self._narrate(report, lead, spare, story, told, on_text, stop or threading.Event())
            except Fault as fault:
                self.trip(fault)
        elif not self.status.model and (self.preferences.model or self.status.found or self.trouble):
            # Someone who never had Ollama has lost nothing, and is not told that something is wrong.
            kind = "missing" if self.status.found else "down"
            breaker.trip(self._who, Fault(kind, self.status.problem, self.status.mend))
        if not told.kept:
            told.text = " ".join(spare) if report.speaker else told.text
            told.notice = breaker.notice(self._who)
        return told

    def _narrate(
        self,
        report: Report,
        lead: str,
        spare: list[str],
        story: Story,
        told: Narration,
        on_text: Callable[[str], object],
        stop: threading.Event,
    ) -> None:
        turns = story.turns(max(0, len(story) - 50), len(story))
        earlier = [turn.text for turn in turns]
        stream = Stream(new_seed())  # wording is no part of the game's chance, and a retelling should differ
        teller = Teller(stream, earlier, report.people)
        teller.keep(lead)
        beats = before_the_model(report, teller)
        if beats:
            told.text = " ".join(beats)
            on_text(told.text)
        opening = fit(" ".join([lead, *beats]), 300)
        messages = prefix(story, self.preferences)
        direction = cue(report, story, messages)
        known = " ".join([*(text for _, text in messages), direction])
        checker = Checker(report, opening, turns, self.preferences.avoid, known)
        wanted = max(1, SENTENCES[self.preferences.length] - (len(beats) + len(report.facts) > 1))
        deadline = time.monotonic() + self.preferences.patience
        covered: set[str] = set()
        tries = TRIES
        for starter in starters(report, stream, [*earlier, opening]):
            if starter.subject in covered or (told.kept and starter.filler and wanted <= SENTENCES["medium"]):
                continue
            if report.speaker and not told.kept and starter.subject != "reply":
                break
            words = fit(starter.words, 60)
            told.sent = self.request(messages, direction, fit(" ".join([opening, *told.kept]), 400), words)
            if sentence := self._sentence(told, opening, words, checker, deadline, stop):
                covered.add(starter.subject)
                told.kept.append(sentence)
                told.text, told.narrator = " ".join([*beats, *told.kept]), self.status.model
                on_text(told.text)
            else:
                tries = 0 if told.kept else tries - 1  # a second sentence is not worth a second wait
            late = time.monotonic() > deadline - self.preferences.patience / 2
            if len(told.kept) >= wanted or not tries or stop.is_set() or late:
                break
        if told.kept:
            breaker.reset()
        elif not stop.is_set():
            if told.dropped and any(why not in ("cut off", "not prose", "repeats") for _, why in told.dropped):
                return breaker.reset()  # the model works; it only said the wrong thing
            raise Fault("empty", f"{self.status.model} wrote nothing usable.", "If it goes on, choose another model.")
        return None

    def _sentence(
        self, told: Narration, opening: str, starter: str, checker: Checker, deadline: float, stop: threading.Event
    ) -> str:
        """As much of the model's next sentence as may be shown, which may be none of it."""
        # A model that was asked to go on from the lead often says it first. Cut short, it would pass for new.
        said = " ".join([opening, *told.kept])

        def cut(text: str) -> str:
            return "" if text in said else ended(text, starter)

        with closing(self.sentences(told.sent, starter, deadline, stop, cut)) as given:
            sentence = next((one for one in given if one not in said), "")
        if not sentence:
            return ""
        for form in forms(sentence, starter):
            if not checker.fault(form, starter):
                checker.accept(form)
                return form
        told.dropped.append((sentence, checker.fault(sentence, starter)))
        return ""

    def request(self, messages: Sequence[Message], direction: str, opening: str, starter: str) -> list[Message]:
        """Put the opening words in the model's mouth or, if it cannot be prefilled, ask it to go on from them."""
        if self._prefills():
            return [*messages, ("user", direction), ("assistant", plain(f"{opening} {starter}".strip()))]
        if opening:
            direction += f"\n{prompt('continue', opening=opening, starter=starter)}"
        return [*messages, ("user", direction)]

    def sentences(
        self,
        sent: list[Message],
        starter: str,
        deadline: float,
        stop: threading.Event | None = None,
        cut: Callable[[str], str] = lambda text: "",
    ) -> Generator[str, None, None]:
        """The reply, a sentence at a time. The last may be unfinished. Closing this stops the model.

        `cut` may give a shorter form of a sentence, even of one that is still being written.
        """
        options: dict[str, Any] = SAMPLING | {"num_predict": REPLY_TOKENS}
        starter = starter if sent[-1][0] == "assistant" else ""
        seconds = min(self.preferences.patience, round(deadline - time.monotonic() + 0.5))
        raw, given, rest = "", 0, ""
        with closing(link.stream(self.status.server, self.status.model, sent, options, seconds, stop)) as pieces:
            for piece in pieces:
                raw += piece
                complete, rest = split(self._joined(starter, without_thoughts(raw)))
                yield from (cut(sentence) or sentence for sentence in complete[given:])
                given = len(complete)
                if enough := cut(rest):
                    yield enough
                    return
                if len(rest) > 600 or len(raw) > 6000:
                    break
        if rest and not (stop and stop.is_set()):
            yield rest

    def _joined(self, starter: str, reply: str) -> str:
        text = reply.lstrip()
        if not starter or not text:
            return text
        if reply.startswith(_NEW_SENTENCE) and not starter.endswith(('"', "“")):
            _will_not_continue.add(self.status.model)
            return text
        closed_up = starter.endswith(('"', "“")) or text.startswith((*",'’.?!", "n't"))
        return starter + text if closed_up else f"{starter} {text}"

    def _prefills(self) -> bool:
        if self.preferences.prefill is not None:
            return self.preferences.prefill
        model = next(model for model in self.status.models if model.name == self.status.model)
        return not (model.cloud or model.family.startswith(_CLOSES_ITS_REPLY) or model.name in _will_not_continue)

    def trip(self, fault: Fault) -> None:
        breaker.trip(self._who, fault)
        if fault.kind in ("down", "missing"):
            server.forget()

    def warm(self, story: Story | None = None) -> None:
        """Load the model and have it read the story so far. This blocks, so call it on a thread of its own.

        It is also how a model that hung is found to be back, without a turn waiting to see.
        """
        cloud = any(model.cloud and model.name == self.status.model for model in self.status.models)
        if not self.status.model or cloud or not _warming.acquire(blocking=False):
            return
        try:
            sent = [*prefix(Transcript() if story is None else story, self.preferences), ("user", prompt("go-on"))]
            options = SAMPLING | {"num_predict": 1}
            list(link.stream(self.status.server, self.status.model, sent, options, WARMING_SECONDS))
            if (found := breaker.trouble(self._who)) and found.kind in ("hung", "down", "missing", "busy"):
                breaker.reset()
        except Fault as fault:
            self.trip(fault)
        finally:
            _warming.release()
