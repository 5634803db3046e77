"""Reads Japanese with the reflex."""

from collections.abc import Callable
from dataclasses import replace
from typing import override

from ...types.facts import Fact, Value
from ...types.parse import Parse, Situation, SpeechAct, Topic
from ..parser import Parser
from .by_sound import Guess
from .names.names import Names
from .reflex import Dialogue, ReadingContext, Reflex, Understanding, speech_acts
from .reflex.calls import as_calls
from .reflex.dialogue import ANY_TIME
from .reflex.effort import BRIEF_LIMIT, Effort, TooMuchWorkError
from .reflex.meanings import Simple
from .reflex.media import search_before
from .reflex.needs_no_name import is_plain
from .reflex.reflex import MAX_LENGTH, acts
from .reflex.routines.greetings import only_greeting
from .reflex.set_phrases import set_phrase
from .reflex.teaching import is_unread_lesson
from .text.folding import is_longer, spell

_ACTS = {
    Simple.AGAIN: SpeechAct.AGAIN,
    Simple.YES: SpeechAct.YES,
    Simple.NO: SpeechAct.NO,
    Simple.NOISE: SpeechAct.NOISE,
}


class JapaneseParser(Parser):
    """Building it reads files."""

    def __init__(self, names: Names, own_name: str, words: Callable[[Value], str]) -> None:
        super().__init__(names, own_name)
        self.reflex = Reflex(names, own_name)
        self._words = words

    @override
    def read(self, text: str, situation: Situation) -> Parse:
        said, context = text, reading_context(situation)
        if situation.pending.calls and (question := situation.pending.question):
            echo = speech_acts.echo_as_yes(text, self._proposals(question))
            # 「違う、お風呂だよって伝えて」 only ends as the question did.
            said = echo if set_phrase(self.reflex.lexicon, spell(echo), context) else text
        if is_longer(text, MAX_LENGTH) and is_unread_lesson(text):
            return _too_long_to_learn(text, situation)
        reflex, order = self.reflex, speech_acts.bare_order(text)
        try:
            # 「電気モーフ、ついてる？」 also reads as chatter and a question about nothing.
            for whole in (True, False):
                if meant := reflex.understand_within(reflex.effort(), said, context, whole=whole):
                    parse = replace(_as_parse(text, situation, meant), exact=whole)
                    if not (probe := search_before(said, meant)):
                        return parse
                    other = self.for_model(text, situation, may_control=True)
                    return replace(other, attempt=(probe, parse), exact=whole)
            may_control = reflex.may_act(order)
            if found := reflex.if_in_calendar(said, context):
                attempt = (found[0], replace(_as_parse(text, situation, found[1]), exact=True))
                parse = self.for_model(text, situation, may_control=may_control)
                return replace(parse, attempt=attempt)
        except TooMuchWorkError:  # and so would each further reading be
            if is_unread_lesson(text):
                return _too_long_to_learn(text, situation)
            may_control = reflex.may_act(order, read=False)
        parse = self.for_model(text, situation, may_control=may_control)
        return replace(parse, of_the_home=reflex.mentions_the_home(text))

    @override
    def read_overheard(self, text: str, situation: Situation) -> Parse:
        understanding = self.reflex.understand(text, reading_context(situation, False), whole=True)
        parse = Parse(text, situation)
        return self.if_plain(parse, Guess(text, understanding)) if understanding else parse

    def if_plain(self, parse: Parse, heard: Guess) -> Parse:
        """Give overheard speech the calls of a reading, if those need no name."""
        letters, follows_up = spell(heard.text).letters, parse.situation.follows_up
        calls, _ = as_calls(heard.understanding.requests)
        snoozes = parse.situation.ringing and [each.tool for each in calls] == ["bell"]
        if snoozes or is_plain(self.names, letters, heard.understanding, follows_up=follows_up):
            return self.as_guessed(parse, heard)
        return replace(parse, exact=True)

    def is_greeting(self, text: str) -> bool:
        """Return whether it is no more than a greeting, such as people say to each other."""
        return len(text) <= MAX_LENGTH and bool(only_greeting(self.reflex.lexicon, spell(text)))

    def calls_another(self, text: str) -> bool:
        """Return whether it opens with the name of another assistant."""
        opening = self.reflex.lexicon.at(spell(text[:MAX_LENGTH]), 0) if text else ()
        return any(token.word.label == "rival" for token in opening)

    def may_be_misheard(self, parse: Parse) -> bool:
        """Return whether its sound is worth trying. 「もういい」 is written, and makes sense."""
        unread = not parse.exact and parse.act not in (SpeechAct.FORGET, SpeechAct.SUMMONS)
        return unread and not speech_acts.calls_off(parse.text, just_asked=True)

    def as_guessed(self, parse: Parse, guess: Guess) -> Parse:
        """Return the parse of a text that has been respelt by its sound."""
        situation = parse.situation
        if guess.doubt:
            question = Fact("ask.heard", words=guess.doubt)
            topic = situation.pending.choice or situation.topic
            found = Parse(guess.text, situation, facts=(question,), topic=topic, doubtful=True)
        else:
            found = replace(_as_parse(guess.text, situation, guess.understanding), exact=True)
        kept = ("addressed", "stops_bell", "confides", "takes_back")
        return replace(found, **{name: getattr(parse, name) for name in kept})

    def gist(self, text: str) -> object:
        """Return what is equal for two texts that ask the same, in whichever room."""
        try:
            nowhere = ReadingContext(None, lambda _: None, today=ANY_TIME.date(), now=ANY_TIME)
            meant = self.reflex.understand_within(Effort(BRIEF_LIMIT), text, nowhere)
        except TooMuchWorkError:
            return None
        return meant and (meant.requests, [clause.verb for clause in meant.clauses])

    def _proposals(self, question: Fact) -> list[str]:
        """Return the 「投稿して」 with which somebody may agree to a question."""
        if doing := question.values.get("doing"):
            return [f"{self._words(doing)}して"]
        if not isinstance(deed := question.values.get("deed"), Fact):
            return []
        # Asked 「切ってよいのだな？」 of a switch, people also say 「消して」.
        general = Fact(".".join(deed.key.split(".")[:2]), **deed.values)
        return [f"{self._words(each)}て" for each in (deed, general)]


def reading_context(situation: Situation, addressed: bool = True) -> ReadingContext:
    """Return a situation as the reflex is told it. Talk in the room answers no question."""
    if not addressed:
        topic = situation.topic if situation.follows_up else None
        situation = replace(situation.unasked(), topic=topic)
    pending = situation.pending
    dialogue = _dialogue(pending.choice or situation.topic)
    return ReadingContext(
        situation.here,
        situation.state,
        dialogue,
        bool(pending.calls),
        situation.today,
        pending.guess,
        situation.now,
        situation.ringing,
        pending.question.key if pending.question else "",
        items=situation.items,
        recipients=situation.recipients,
        timers=situation.timers,
        voicing=situation.voicing,
        can_search=situation.can_search,
        people=situation.people,
        options=situation.options,
    )


def _too_long_to_learn(text: str, situation: Situation) -> Parse:
    """A model would carry out its orders, or promise to."""
    refusal = Fact("lesson.too_long", most=MAX_LENGTH)
    return Parse(text, situation, SpeechAct.ORDER, facts=(refusal,), exact=True)


def _dialogue(topic: Topic | None) -> Dialogue | None:
    if topic is None:
        return None
    if isinstance(topic.notes, Dialogue):
        return topic.notes
    if topic.command:
        return Dialogue.choosing(topic.devices, topic.command)
    return Dialogue.about(topic.devices)


def _as_parse(text: str, situation: Situation, understanding: Understanding) -> Parse:
    dialogue, first = understanding.dialogue, understanding.requests[0]
    calls, facts = as_calls(understanding.requests)
    act = SpeechAct.ORDER if acts(understanding) else SpeechAct.QUESTION
    if isinstance(first, Simple):
        act = _ACTS.get(first, act)
    topic = Topic(dialogue.devices, bool(dialogue.waiting), notes=dialogue)
    return Parse(text, situation, act, calls, facts, topic)
