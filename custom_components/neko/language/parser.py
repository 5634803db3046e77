"""The one parse of an utterance: who it was for, what sort of speech it is, and its calls."""

from abc import ABC, abstractmethod
from dataclasses import replace

from ..types.calls import Consent
from ..types.cries import AllClear, Cry
from ..types.parse import Forgetting, Parse, Situation, SpeechAct
from .cries import hear_cry
from .en import speech_acts as english
from .ja.names.names import Names
from .ja.reflex import called_by_name, forgetting
from .ja.reflex import speech_acts as japanese
from .ja.text.folding import is_japanese
from .ja.text.places import find_town
from .lessons import TAKE_BACK
from .lessons import TOOL as LESSONS
from .matter import MatterReader


class Parser(ABC):
    """A language reads orders and questions. What is said of the talk itself is read in both."""

    knows_the_language = True

    def __init__(self, names: Names, own_name: str) -> None:
        self.names = names
        self._name = own_name
        self._matter = MatterReader(names, own_name, known=self.knows_the_language)

    def parse(self, text: str, situation: Situation) -> Parse:
        """Return all that can be told of a text. It never waits."""
        addressed = self.is_addressed(text)
        if (cry := self.cry(text, situation)) and not self._is_request(cry, text, situation):
            parse = Parse(text, situation, SpeechAct.CRY, exact=True, cry=cry)
        elif situation.overheard and not addressed:
            parse = self.read_overheard(text, situation)
        elif called_by_name.is_only_a_call(text, self._name):
            parse = Parse(text, situation, SpeechAct.SUMMONS)
        else:
            parse = self._with_asides(self.read(text, situation))
        return replace(parse, addressed=addressed, stops_bell=self.stops_bell(text))

    def cry(self, text: str, situation: Situation) -> Cry | AllClear | None:
        """Return the cry for help that it is, which comes before any other reading."""
        overheard = situation.overheard and not self.is_addressed(text)
        return hear_cry(text, situation, self.names, self._name, overheard=overheard)

    def is_addressed(self, text: str) -> bool:
        """Return whether the words so far call the cat."""
        return called_by_name.is_called(text, self._name)

    def stops_bell(self, text: str) -> bool:
        """Return whether they say only to stop a timer that is ringing."""
        return called_by_name.stops_the_bell(text, self._name)

    def stops_alarm(self, text: str) -> bool:
        """Return whether they say only to stop, and do not just acknowledge the bell."""
        return called_by_name.stops_an_alarm(text, self._name)

    def stops_speech(self, text: str) -> bool:
        """Return whether they say only to stop talking."""
        return called_by_name.stops_the_cat(text, self._name)

    def repeats(self, text: str, saying: str) -> bool:
        """Return whether they may be an echo of what the cat is saying."""
        return called_by_name.repeats(text, saying, self._name)

    @abstractmethod
    def read(self, text: str, situation: Situation) -> Parse:
        """Return its calls if all of it is accounted for, and else what a model may do."""

    def read_overheard(self, text: str, situation: Situation) -> Parse:
        """Return the calls of a request that is too plain to need the cat's name."""
        return Parse(text, situation)

    def for_model(self, text: str, situation: Situation, *, may_control: bool) -> Parse:
        """Return the parse of a text that is left to a model."""
        may_control = may_control and english.may_control(text)
        requests = japanese.is_request(text) if is_japanese(text) else may_control
        consent = Consent.TO_CONTROL if may_control else Consent.NONE
        consent |= Consent.TO_COMMIT if requests else Consent.NONE
        asked = SpeechAct.QUESTION if japanese.is_question(text) else SpeechAct.TALK
        fact = to_remember(text)
        about = self._matter.read(text, situation, keeps=fact is not None)
        return Parse(
            text,
            situation,
            SpeechAct.ORDER if consent else asked,
            to_remember=fact,
            matter=about.matter,
            wants=about.wants,
            to_the_home=about.to_the_home,
            consent=consent,
            wants_thought=japanese.wants_thought(text),
            beyond_now=japanese.is_beyond_now(text, may_control=may_control),
            clock=japanese.clock_elsewhere(text),
            town=find_town(text[-japanese.MAX_LENGTH :]),
        )

    def _is_request(self, cry: Cry | AllClear, text: str, situation: Situation) -> bool:
        """Tell whether a mere hint is part of one: 「胸が痛いってパパに伝えて」."""
        if not (isinstance(cry, Cry) and cry.hinted) or situation.pending.question:
            return False
        read = self.read(text, situation)
        return bool(read.calls) or any(each.key.startswith("lesson.") for each in read.facts)

    def _with_asides(self, parse: Parse) -> Parse:
        """Let forgetting and calling off come before any other reading but an answer."""
        text, situation = parse.text, parse.situation
        if any(call.tool == LESSONS or call == TAKE_BACK for call in parse.calls):
            return parse  # 「ごろごろは忘れて」 is about a lesson, and not about talk
        pending = situation.pending
        wish = wish_to_forget(text, self._name)
        whole = wish if wish and not wish.wants_answer else None
        back = None
        # After a deed or a question about one, 「今のなし」 is about that.
        if not (situation.topic or pending.choice or pending.guess or _holds_a_deed(situation)):
            back = takes_back(text, self._name, confirming=bool(pending.calls))
        if parse.act is SpeechAct.NOISE or (parse.understood and pending.calls):
            return replace(parse, confides=bool(wish), takes_back=back)
        retracts = situation.just_handed_over and (back or whole) == Forgetting()
        if situation.researching and (
            retracts or japanese.calls_off(text, just_asked=situation.just_handed_over)
        ):
            return Parse(text, situation, SpeechAct.CALL_OFF, exact=True, confides=retracts)
        if whole:
            parse = Parse(text, situation, SpeechAct.FORGET, (whole.as_call(),))
        return replace(parse, confides=bool(wish), takes_back=back)


def wish_to_forget(text: str, own_name: str = "") -> Forgetting | None:
    """Return what a text asks to have forgotten or not kept, whatever else it asks."""
    return english.forgetting(text) or forgetting.forgetting(text, own_name)


def takes_back(text: str, own_name: str, *, confirming: bool = False) -> Forgetting | None:
    """Read 「今の消して」 or "scratch that", which are about talk only if talk came last."""
    return english.takes_back(text) or forgetting.takes_back(text, own_name, confirming=confirming)


def to_remember(text: str) -> str | None:
    """Return what a text asks to have remembered. Nothing means what was said before."""
    fact = english.to_remember(text)
    return forgetting.to_remember(text) if fact is None else fact


def _holds_a_deed(situation: Situation) -> bool:
    return any(held.call.tool == "control_device" for held in situation.pending.calls)
